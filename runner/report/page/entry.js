// What an entry does once it is on the page. Everything can be read without it.
"use strict";
document.documentElement.classList.add("live");

const KEYWORDS = `auto bool break case catch char class const constexpr continue def default do double elif else enum
  except false float fn for from func function if impl import in include int lambda let long loop match mut namespace
  new package private public range return short static struct switch template throw true try typedef unsigned use using
  var void while with`.split(/\s+/);

// Rough, and the same for all languages but for their comments. It only ever wraps text nodes.
function highlight(code) {
  const comment = code.dataset.language.startsWith("py") ? /#.*/ : /\/\/.*|\/\*[^]*?(?:\*\/|$)/;
  const pattern = new RegExp(
    `(?<comment>${comment.source})|(?<string>${/"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?/.source})|` +
      `\\b(?:(?<number>\\d[\\w.]*)|(?<keyword>${KEYWORDS.join("|")})\\b)`,
    "g");
  // A token may run over several lines, each of which is an element.
  const tokens = code.textContent.matchAll(pattern);
  let token = tokens.next().value;
  let start = 0;
  for (const line of code.children) {
    const text = line.textContent;
    const parts = document.createDocumentFragment();
    let done = 0;
    while (token && token.index < start + text.length) {
      const from = Math.max(token.index - start, 0);
      const to = token.index + token[0].length - start;
      const span = document.createElement("span");
      span.className = Object.keys(token.groups).find((kind) => token.groups[kind] !== undefined);
      span.textContent = text.slice(from, to);
      parts.append(text.slice(done, from), span);
      done = to;
      if (to > text.length) break;
      token = tokens.next().value;
    }
    line.replaceChildren(parts, text.slice(done));
    start += text.length;
  }
}

function showBlamedLine(submission) {
  const line = submission.querySelector(".blamed");
  line.closest("details").open = true;
  line.scrollIntoView({ block: "center" });
  line.focus({ preventScroll: true });
}

function enliven(root) {
  root.querySelectorAll(".source code").forEach(highlight);
  for (const button of root.querySelectorAll(".jump")) {
    button.addEventListener("click", () => showBlamedLine(button.closest(".submission")));
  }
  for (const evidence of root.querySelectorAll(".evidence")) {
    const fold = evidence.closest(".folded");
    if (fold) fold.addEventListener("toggle", () => enlivenEvidence(evidence), { once: true });
    else enlivenEvidence(evidence);
  }
}

enliven(document);

// Nothing can be unfolded on paper.
window.addEventListener("beforeprint", () => {
  const folded = document.querySelectorAll(".entry details:not([open])");
  const unfold = (open) => folded.forEach((part) => { part.open = open; });
  unfold(true);
  window.addEventListener("afterprint", () => unfold(false), { once: true });
});
