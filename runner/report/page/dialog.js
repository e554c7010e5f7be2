// The dialog that shows an entry. The address names the open entry, so that it can be linked to.

const byId = (id) => document.getElementById(id);

// Browsers and mail programs differ in what they percent-encode. This is how entry_view.cpp spells an anchor.
function canonicalAnchor(hash) {
  const spell = (byte) => {
    const letter = String.fromCharCode(byte);
    return /[\w.-]/.test(letter) ? letter : `%${byte.toString(16).toUpperCase().padStart(2, "0")}`;
  };
  return hash.slice(1).replace(/%([0-9a-f]{2})|[^\w./-]/gi,
    (letter, digits) => spell(digits ? parseInt(digits, 16) : letter.charCodeAt(0)));
}

// `walk(link)` gives the scores that N and P step through from that one, in order, and with it among them.
function setUpDialog(table, walk) {
  const dialog = document.querySelector("dialog");
  const links = new Map([...table.querySelectorAll("a")].map((link) => [link.getAttribute("href").slice(1), link]));
  const named = () => links.get(canonicalAnchor(location.hash));
  const title = document.title;
  let current = null;
  // How many steps of the history lead from the scoreboard to the open entry. Closing takes them all back.
  let depth = 0;

  const open = (link) => {
    current = link;
    // This is the template's own markup, in which all that contestants wrote is escaped.
    byId("opened").innerHTML = byId(link.getAttribute("href").slice(1)).textContent;
    const route = walk(link);
    byId("place").value = `${route.indexOf(link) + 1} of ${route.length}`;
    byId("previous").disabled = link === route[0];
    byId("next").disabled = link === route.at(-1);
    document.title = dialog.querySelector("h2").textContent;
    if (!dialog.open) dialog.showModal();
    byId("opened").focus();
    dialog.scrollTop = 0;
    enliven(dialog);
  };
  const followAddress = () => {
    const link = named();
    const section = byId(location.hash.slice(1));
    byId("unknown").hidden = Boolean(link || section) || location.hash === "";
    if (!byId("unknown").hidden) byId("unknown").scrollIntoView({ block: "center" });
    if (!link) {
      depth = 0;
      return dialog.close();
    }
    const shown = dialog.open && link === current;
    depth = history.state?.depth ?? (shown ? depth : depth + 1);
    history.replaceState({ depth }, "");
    if (!shown) open(link);
  };
  const step = (by) => {
    const route = walk(current);
    const link = route[route.indexOf(current) + by];
    if (!link) return;
    history.replaceState({ depth }, "", link.hash);
    open(link);
  };

  document.querySelector("main").addEventListener("click", (event) => {
    const link = event.target.closest("a");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    history.pushState(null, "", link.hash);
    followAddress();
  });
  dialog.addEventListener("close", () => {
    if (dialog.open) return;
    document.title = title;
    if (depth > 0) history.go(-depth);
    depth = 0;
    if (byId("unknown").hidden && !document.activeElement.closest("#missing")) current.focus();
  });
  dialog.addEventListener("mousedown", (event) => {
    const box = dialog.getBoundingClientRect();
    if (event.clientX < box.left || event.clientX > box.right || event.clientY > box.bottom) dialog.close();
  });
  // Not on the dialog: a browser that loads a link takes the focus away from it.
  document.addEventListener("keydown", (event) => {
    const by = { n: 1, p: -1 }[event.key.toLowerCase()];
    if (by && dialog.open && !event.ctrlKey && !event.metaKey) step(by);
  });
  byId("previous").addEventListener("click", () => step(-1));
  byId("next").addEventListener("click", () => step(1));
  byId("close").addEventListener("click", () => dialog.close());
  window.addEventListener("popstate", followAddress);

  // A link from elsewhere gets the scoreboard put beneath it, for Back to lead to.
  if (named() && !history.state) {
    const hash = location.hash;
    history.replaceState(null, "", location.href.split("#")[0]);
    history.pushState(null, "", hash);
  }
  followAddress();
}
