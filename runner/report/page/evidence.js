// What the evidence of a failed test does once it is on the page.
"use strict";

// A browser plays a picture once for each address, so every replay needs a new one.
let replays = 0;
function replay(image, address = image.src) {
  image.src = address.replace(/(;replay=\d+)?;base64,/, `;replay=${++replays};base64,`);
}

// A picture stays in an image element, where nothing in it can run. No script reaches in there, so its clock is set by
// rewriting when its animations begin and end.
function addressAt(address, time, playing) {
  const [head, data] = address.split(",");
  const shifted = atob(data).replace(/<(animate\w*|set)\b([^>]*)/g, (tag, name, attributes) => {
    const begin = parseFloat(/\sbegin="([^"]*)"/.exec(attributes)?.[1]) || 0;
    const rest = attributes.replace(playing ? /\sbegin="[^"]*"/g : /\s(begin|end|fill)="[^"]*"/g, "");
    return `<${name} begin="${(begin - time).toFixed(3)}s"${playing ? "" : ' end="0.001s" fill="freeze"'}${rest}`;
  });
  return `${head},${btoa(shifted)}`;
}

function showMark(mark) {
  const lines = mark.closest(".lines");
  lines.scrollLeft = mark.offsetLeft - lines.clientWidth * 0.6;
  lines.scrollTop = mark.offsetTop - 60;
}

// Plays, pauses and steps through a picture, and marks each step's place in the output.
function setUpPlayer(player, evidence) {
  const image = player.closest("figure").querySelector("img");
  const address = image.src;
  const steps = [...player.querySelectorAll("li")];
  const output = evidence.querySelector(".output code");
  const text = output?.textContent;
  const [play, back, forward, fault] = player.querySelectorAll("button");
  const timeOf = (index) => Number(steps[index].dataset.time);
  let at = 0;
  let timer = null;

  const show = (index) => {
    at = index;
    player.querySelector("output").value = steps[at].textContent;
    back.ariaDisabled = at === 0;
    forward.ariaDisabled = at === steps.length - 1;
    if (!output) return;
    const { start, end } = steps[at].dataset;
    if (start === "") return output.replaceChildren(text);
    const mark = document.createElement("mark");
    mark.textContent = text.slice(start, end);
    output.replaceChildren(text.slice(0, start), mark, text.slice(end));
    showMark(mark);
  };
  const stopAt = (index) => {
    clearTimeout(timer);
    timer = null;
    play.textContent = "Play";
    show(Math.min(Math.max(index, 0), steps.length - 1));
    replay(image, addressAt(address, timeOf(at), false));
  };
  const playFrom = (first) => {
    const origin = performance.now() - 1000 * timeOf(first);
    const reach = (index) => {
      if (index === steps.length - 1 || !player.isConnected) return stopAt(index);
      show(index);
      timer = setTimeout(() => reach(index + 1), origin + 1000 * timeOf(index + 1) - performance.now());
    };
    play.textContent = "Pause";
    replay(image, addressAt(address, timeOf(first), true));
    reach(first);
  };

  play.addEventListener("click", () => (timer === null ? playFrom(at === steps.length - 1 ? 0 : at) : stopAt(at)));
  back.addEventListener("click", () => stopAt(at - 1));
  forward.addEventListener("click", () => stopAt(at + 1));
  fault.addEventListener("click", () => stopAt(steps.length - 1));
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) stopAt(steps.length - 1);
  else playFrom(0);
}

function saveInput(button) {
  const data = document.getElementById(button.dataset.input).content.textContent;
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0))]));
  link.download = button.dataset.name;
  link.click();
}

function enlivenEvidence(root) {
  root.querySelectorAll("mark").forEach(showMark);
  for (const player of root.querySelectorAll(".player")) setUpPlayer(player, root);
  for (const button of root.querySelectorAll(".replay")) {
    button.addEventListener("click", () => replay(button.previousElementSibling));
    replay(button.previousElementSibling);
  }
  for (const button of root.querySelectorAll(".save")) button.addEventListener("click", () => saveInput(button));
}
