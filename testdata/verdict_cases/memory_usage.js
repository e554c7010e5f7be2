// AC
const [a, b] = require("fs").readFileSync(0, "utf8").split(/\s+/).map(Number);
console.log(process.memoryUsage().rss > 0 ? a + b : "no memory");
