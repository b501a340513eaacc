// Every page works without this file. It only saves taps.
"use strict";

// data-when="name" shows an element while that input has a value; "name=a|b" while it has one of those;
// "one other" while either has. data-opens unfolds a fold on such a condition.
// data-unless hides it instead. The inputs of a hidden element are not sent.
function holds(form, condition) {
  const [name, wanted] = condition.split("=");
  const sent = new FormData(form);
  const values = name.split(" ").flatMap((each) => sent.getAll(each)).filter(Boolean);
  return values.some((value) => wanted === undefined || wanted.split("|").includes(value));
}

function reveal(form) {
  for (const fold of form.querySelectorAll("[data-opens]")) fold.open ||= holds(form, fold.dataset.opens);
  for (const element of form.querySelectorAll("[data-when], [data-unless]")) {
    const { when, unless } = element.dataset;
    element.hidden = when ? !holds(form, when) : holds(form, unless);
    for (const input of element.querySelectorAll("input, select, textarea")) {
      input.disabled = Boolean(input.closest(":is([data-when], [data-unless])[hidden]"));
    }
  }
}

for (const form of document.forms) reveal(form);

// A preview belongs to the values that it was made from, and a price to the thing that it was typed for.
function lapse(input) {
  if (input.name !== "reason") for (const preview of input.form.querySelectorAll("[data-preview]")) preview.remove();
  for (const figure of input.form.querySelectorAll("[data-meant-for]")) {
    if (figure.dataset.meantFor.split(" ").includes(input.name)) figure.value = "";
  }
}

// drafts.js says "restored" of a form that it has refilled.
document.addEventListener("restored", ({ target }) => reveal(target));

document.querySelector("[data-answer]")?.scrollIntoView({ block: "center" });

let touched = false;
for (const kind of ["input", "change"]) {
  document.addEventListener(kind, ({ target }) => {
    touched = true;
    if (!target.form) return;
    reveal(target.form);
    if (kind === "input") delete target.dataset.meantFor; // Not on "change", which merely leaving the box fires.
    lapse(target);
    if (kind === "change" && "send" in target.dataset) target.form.submit();
  });
}

// A change within data-press="a|b" presses the form's button with one of those actions, which records nothing.
// A day that is being typed changes with every key, so only a picked one counts, and only before data-before.
let keyed = null;
document.addEventListener("keydown", ({ target }) => (keyed = target));
document.addEventListener("pointerdown", () => (keyed = null));
document.addEventListener("change", ({ target }) => {
  const { press, before } = target.closest("[data-press]")?.dataset ?? {};
  if (!press || target === keyed || (before && !(target.value && target.value < before))) return;
  const buttons = [...target.form.querySelectorAll("button[name=action]")];
  buttons.find(({ value }) => press.split("|").includes(value))?.click();
});

document.addEventListener("click", ({ target }) => {
  const step = target.closest("[data-step]");
  if (!step) return;
  const input = step.parentElement.querySelector("input");
  input.value = Math.max(0, (parseInt(input.value, 10) || 0) + Number(step.dataset.step)) || "";
  input.dispatchEvent(new Event("input", { bubbles: true }));
});

// maxlength would cut a pasted text short without a word.
document.addEventListener("input", ({ target }) => {
  const { most, tooLong } = target.dataset;
  if (most) target.setCustomValidity(target.value.length > most ? tooLong : "");
});

// Follows what other phones and the command line write. A page with a form, or an open one, is only told.
// The news is swapped in, because a reload would cancel a link or a download that is still on its way.
const moved = document.getElementById("moved");
const inUse = () => touched || document.querySelector("form[method=post], details[open], main [role=alert]");

async function follow() {
  const head = await fetchInTime(moved.dataset.checkpointUrl);
  showReach(head.ok || [429, 503].includes(head.status), isShutOut(head) ? "shutOut" : "away");
  if (!head.ok) return;
  const current = await head.text();
  checkHistory(current);
  if (!moved.hidden || current === moved.dataset.checkpoint) return;
  const news = inUse() ? "" : await (await fetch(location.href)).text();
  const fresh = new DOMParser().parseFromString(news, "text/html");
  const checkpoint = fresh.getElementById("moved")?.dataset.checkpoint;
  if (!checkpoint || inUse()) {
    moved.hidden = false;
    return;
  }
  document.title = fresh.title;
  document.getElementById("main").replaceWith(fresh.getElementById("main"));
  moved.dataset.checkpoint = checkpoint;
  checkHistory(checkpoint);
  showKept();
  for (const form of document.forms) reveal(form);
}

if (moved.dataset.checkpoint) {
  setInterval(() => document.hidden || follow().catch(() => showReach(false)), 4000);
}
