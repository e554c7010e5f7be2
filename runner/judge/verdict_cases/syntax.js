// CE: SyntaxError
console.log(;
