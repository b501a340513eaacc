// What was typed into a form outlives any trip away from its page: the tab keeps it until that form is recorded.
// A draft has the form's key too, so it records once even if the answer to its first send was lost.
"use strict";

const DRAFT_LASTS = 3 * 60 * 60 * 1000;
const isChoice = ({ type }) => type === "radio" || type === "checkbox";
const stateOf = (input) => (isChoice(input) ? input.checked : input.value);

// Each input under a label that survives a reload: its name, with its value or its place among its namesakes.
function inputsOf(form) {
  const counts = {};
  return [...form.querySelectorAll(":is(input, select, textarea)[name]:not([type=file])")].map((input) => {
    const place = (counts[input.name] = (counts[input.name] ?? 0) + 1);
    return [`${input.name}=${isChoice(input) ? input.value : place}`, input];
  });
}

function draftKey(form) {
  const query = new URLSearchParams(location.search);
  for (const notice of ["recorded", "again"]) query.delete(notice);
  return `${location.pathname}?${query} ${form.getAttribute("id")}`;
}

function draftOf(form) {
  const kept = JSON.parse(sessionStorage.getItem(draftKey(form)));
  return kept && Date.now() - kept.time < DRAFT_LASTS ? kept.inputs : {};
}

// Only the inputs that `wanted` picks, so that a figure which nobody touched still follows the campaign.
function keepDraft(form, wanted) {
  const before = draftOf(form);
  const kept = inputsOf(form).filter(([label, input]) => label in before || wanted(input.name));
  const inputs = Object.fromEntries(kept.map(([label, input]) => [label, stateOf(input)]));
  if (kept.length) sessionStorage.setItem(draftKey(form), JSON.stringify({ time: Date.now(), inputs }));
}

// Returns whether anything that can be seen has changed.
function restoreDraft(form) {
  const draft = draftOf(form);
  const changed = inputsOf(form).filter(([label, input]) => label in draft && draft[label] !== stateOf(input));
  for (const [label, input] of changed) input[isChoice(input) ? "checked" : "value"] = draft[label];
  const seen = changed.map(([, input]) => input).filter(({ type }) => type !== "hidden");
  for (const fold of document.querySelectorAll("details")) fold.open ||= seen.some((input) => fold.contains(input));
  return seen.length > 0;
}

function offerToClear(form) {
  const note = document.getElementById("draft-note").content.firstElementChild.cloneNode(true);
  note.querySelector("button").addEventListener("click", () => {
    sessionStorage.removeItem(draftKey(form));
    location.reload();
  });
  form.prepend(note);
}

const arriving = performance.getEntriesByType("navigation")[0]?.type === "navigate";
if (arriving && new URLSearchParams(location.search).has("recorded")) sessionStorage.removeItem(sessionStorage.sent);
sessionStorage.removeItem("sent");

// The server has just refilled the form that it answers, and may have renumbered its rows.
const refilled = (form) => arriving && "refilled" in form.dataset;

for (const form of document.querySelectorAll("form[method=post]")) {
  if (refilled(form)) keepDraft(form, () => false);
  else if (restoreDraft(form)) offerToClear(form);
  form.addEventListener("input", ({ target }) => keepDraft(form, (name) => name === target.name || name === "once"));
  form.addEventListener("submit", () => sessionStorage.setItem("sent", draftKey(form)));
}
