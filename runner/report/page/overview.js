// Sorting and filtering the scoreboard, and opening its entries.

const byId = (id) => document.getElementById(id);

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

function setUpFiltering(rows, afterwards) {
  const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const names = rows.map((row) => plain(row.cells[1].textContent));
  const filter = () => {
    const words = plain(byId("search").value).split(/\s+/);
    const verdict = byId("verdict").value;
    rows.forEach((row, index) => {
      row.hidden = !words.every((word) => names[index].includes(word)) ||
        (verdict !== "" && !row.querySelector(`.${verdict}`));
    });
    const shown = rows.filter((row) => !row.hidden).length;
    byId("shown").value = shown < rows.length ? `${shown} of ${rows.length}` : "";
    afterwards();
  };
  byId("search").addEventListener("input", filter);
  byId("verdict").addEventListener("input", filter);
  filter();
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
  return () => stopAt(body.querySelector("tr:not([hidden]) a"));
}

// The address names the open entry, so that it can be linked to, and the Back button closes it.
function setUpDialog(table) {
  const dialog = document.querySelector("dialog");
  let current = null;
  const show = () => {
    const stowed = byId(location.hash.slice(1));
    if (stowed?.localName !== "noscript") return dialog.close();
    current = table.querySelector(`a[href="#${stowed.id}"]`);
    // This is the template's own markup, in which all that contestants wrote is escaped.
    byId("opened").innerHTML = stowed.textContent;
    byId("previous").disabled = !neighbour(current, -1, 0);
    byId("next").disabled = !neighbour(current, 1, 0);
    if (!dialog.open) dialog.showModal();
    byId("opened").focus();
    dialog.scrollTop = 0;
    enliven(dialog);
  };
  const step = (down) => {
    const link = neighbour(current, down, 0);
    if (!link) return;
    history.replaceState(null, "", link.hash);
    show();
  };
  table.addEventListener("click", (event) => {
    const link = event.target.closest("a");
    if (!link || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    history.pushState(null, "", link.hash);
    show();
  });
  dialog.addEventListener("close", () => {
    if (dialog.open) return;
    if (location.hash === current.hash) history.replaceState(null, "", location.href.split("#")[0]);
    current.focus();
  });
  dialog.addEventListener("mousedown", (event) => {
    const box = dialog.getBoundingClientRect();
    if (event.clientX < box.left || event.clientX > box.right || event.clientY > box.bottom) dialog.close();
  });
  dialog.addEventListener("keydown", (event) => {
    const down = { n: 1, p: -1 }[event.key.toLowerCase()];
    if (down && !event.ctrlKey && !event.metaKey) step(down);
  });
  byId("previous").addEventListener("click", () => step(-1));
  byId("next").addEventListener("click", () => step(1));
  byId("close").addEventListener("click", () => dialog.close());
  window.addEventListener("hashchange", show);
  show();
}

function setUpOverview(table) {
  const rows = [...table.tBodies[0].rows];
  const resetStop = setUpArrows(table);
  setUpSorting(table, rows);
  table.tHead.addEventListener("click", resetStop);
  setUpFiltering(rows, resetStop);
  setUpDialog(table);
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
