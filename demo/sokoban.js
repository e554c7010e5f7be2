// A right solution, in the language whose toolchain the demo takes away.
const words = require("fs").readFileSync(0, "utf8").trim().split(/\s+/);
const [width, height] = words.map(Number);
const cells = words.slice(3, 3 + height).join("#") + "#";
const steps = { u: -width - 1, d: width + 1, l: -1, r: 1 };
const free = (cell) => cell >= 0 && cell < cells.length && !"4#".includes(cells[cell]);
const target = cells.indexOf("2");

for (let play = 4 + height; play < words.length; play += 2) {
  let player = cells.indexOf("1");
  let box = cells.indexOf("3");
  for (const key of words[play]) {
    const next = player + steps[key];
    if (!free(next) || (next === box && (box === target || !free(box + steps[key])))) continue;
    if (next === box) box += steps[key];
    player = next;
  }
  console.log(box === target ? "YES" : "NO");
}
