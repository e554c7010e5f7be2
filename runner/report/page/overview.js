// Sorting and filtering the scoreboard, and moving about in it.

function setUpSorting(table, rows) {
  const names = new Intl.Collator(undefined, { numeric: true });
  const score = (row, column) => Number(row.cells[column].dataset.score || -Number.MAX_VALUE);
  const headers = [...table.tHead.rows[0].cells];
  headers.forEach((header, column) => header.firstElementChild.addEventListener("click", () => {
    const before = header.getAttribute("aria-sort");
    const ascending = before ? before === "descending" : column < 2;
    headers.forEach((other) => other.removeAttribute("aria-sort"));
    header.setAttribute("aria-sort", ascending ? "ascending" : "descending");
    const sign = ascending ? 1 : -1;
    const sorted = [...rows];
    if (column === 0 && !ascending) sorted.reverse();
    if (column === 1) sorted.sort((a, b) => sign * names.compare(a.cells[1].textContent, b.cells[1].textContent));
    if (column > 1) sorted.sort((a, b) => sign * (score(a, column) - score(b, column)));
    table.tBodies[0].replaceChildren(...sorted);
  }));
}

// Each choice lists the scores that it keeps, by their numbers in the order in which the page was written.
function setUpFiltering(table, rows, afterwards) {
  // Unicode does not take these apart into a letter and a mark.
  const LETTERS = { ł: "l", ø: "o", đ: "d", ð: "d", ħ: "h", ı: "i", ŧ: "t", ß: "ss", æ: "ae", œ: "oe", þ: "th", ς: "σ" };
  const plain = (text) =>
    text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replace(/./gu, (letter) => LETTERS[letter] ?? letter);
  const names = rows.map((row) => plain(row.cells[1].textContent));
  const links = [...table.querySelectorAll("a")];
  const filter = () => {
    const words = plain(byId("search").value).split(/\s+/);
    const choice = byId("filter").selectedOptions[0];
    const kept = choice.value === "" ? null : new Set(choice.dataset.kept.split(" ").map(Number));
    links.forEach((link, number) => link.classList.toggle("aside", kept !== null && !kept.has(number)));
    rows.forEach((row, index) => {
      row.hidden = !words.every((word) => names[index].includes(word)) || !row.querySelector("a:not(.aside)");
    });
    const shown = rows.filter((row) => !row.hidden).length;
    byId("shown").value = shown < rows.length ? `${shown} of ${rows.length}` : "";
    byId("filtered").hidden = kept === null;
    byId("filtered").firstElementChild.textContent = [choice.parentElement.label, choice.text].filter(Boolean).join(": ");
    afterwards();
  };
  const choose = (key) => {
    byId("search").value = "";
    byId("filter").value = key;
    filter();
    table.querySelector("tr:not([hidden]) a:not(.aside)").focus();
    byId("scoreboard").scrollIntoView();
  };
  byId("search").addEventListener("input", filter);
  byId("filter").addEventListener("change", filter);
  byId("filtered").lastElementChild.addEventListener("click", () => choose(""));
  for (const button of document.querySelectorAll(".hardest button, .mistakes button")) {
    button.addEventListener("click", () => choose(button.value));
  }
  filter();
}

// Every score that a choice keeps, row by row. Without a choice, those of the same problem.
function walkFrom(table, start) {
  const column = (link) => link.parentElement.cellIndex;
  const chosen = byId("filter").value !== "";
  const belongs = (link) => !link.closest("tr").hidden &&
    (chosen ? !link.classList.contains("aside") : column(link) === column(start));
  return [...table.querySelectorAll("a")].filter((link) => link === start || belongs(link));
}

// The score that lies so many visible rows down and columns to the right, if there is one.
function neighbour(link, down, right) {
  const cell = link.parentElement;
  let row = cell.parentElement;
  if (down !== 0) {
    do row = down > 0 ? row.nextElementSibling : row.previousElementSibling; while (row?.hidden);
  }
  return row?.cells[cell.cellIndex + right]?.querySelector("a");
}

// The table is one stop for the Tab key, and the arrow keys move within it. Returns a function that resets the stop.
function setUpArrows(table) {
  const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
  const body = table.tBodies[0];
  let stop = null;
  const stopAt = (link) => {
    if (stop) stop.tabIndex = -1;
    stop = link;
    if (stop) stop.tabIndex = 0;
  };
  body.querySelectorAll("a").forEach((link) => { link.tabIndex = -1; });
  body.addEventListener("focusin", (event) => stopAt(event.target));
  body.addEventListener("keydown", (event) => {
    if (!STEPS[event.key] || event.altKey) return;
    event.preventDefault();
    neighbour(event.target, ...STEPS[event.key])?.focus();
  });
  return () => stopAt(body.querySelector("tr:not([hidden]) a:not(.aside)"));
}

function setUpOverview(table) {
  const rows = [...table.tBodies[0].rows];
  const resetStop = setUpArrows(table);
  setUpSorting(table, rows);
  table.tHead.addEventListener("click", resetStop);
  setUpFiltering(table, rows, resetStop);
  setUpDialog(table, (link) => walkFrom(table, link));
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target === byId("search")) return;
    event.preventDefault();
    byId("search").focus();
  });
  byId("theme").addEventListener("click", () => {
    const settings = document.documentElement.dataset;
    const dark = settings.theme ? settings.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    settings.theme = dark ? "light" : "dark";
  });
}

document.querySelectorAll(".board").forEach(setUpOverview);
