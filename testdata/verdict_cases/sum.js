// AC
const dive = (depth) => (depth === 0 ? 0 : dive(depth - 1) + 1);
const [a, b] = require("fs").readFileSync("/dev/stdin", "utf8").split(/\s+/).map(Number);
console.log(a + b + dive(200000) - 200000);
