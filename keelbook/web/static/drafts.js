// A half-filled form outlives Back and a reload: the tab keeps its draft until it is recorded.
// The draft has the form's key and checkpoint, so it still records once and is still told of news.
"use strict";

const isChoice = ({ type }) => type === "radio" || type === "checkbox";
const stateOf = (input) => (isChoice(input) ? input.checked : input.value);

// Each input under a label that survives a reload: its name, with its value or its place among its namesakes.
function inputsOf(form) {
  const counts = {};
  const inputs = form.querySelectorAll(":is(input, select, textarea)[name]:not([type=file], [name=csrf_token])");
  return [...inputs].map((input) => {
    const place = (counts[input.name] = (counts[input.name] ?? 0) + 1);
    return [`${input.name}=${isChoice(input) ? input.value : place}`, input];
  });
}

function restoreDraft(form, draft) {
  for (const [label, input] of inputsOf(form)) {
    const kept = draft[label];
    if (kept === undefined || kept === stateOf(input)) continue;
    input[isChoice(input) ? "checked" : "value"] = kept;
    for (let fold = input.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  }
}

const draftKey = (form) => `${location.pathname}${location.search} ${form.getAttribute("id")}`;

function keepDraft({ target: { form } }) {
  if (!form?.matches("[method=post]")) return;
  const draft = Object.fromEntries(inputsOf(form).map(([label, input]) => [label, stateOf(input)]));
  sessionStorage.setItem(draftKey(form), JSON.stringify(draft));
}

const returning = performance.getEntriesByType("navigation")[0]?.type !== "navigate";
if (!returning && new URLSearchParams(location.search).has("recorded")) sessionStorage.removeItem(sessionStorage.sent);
document.addEventListener("submit", ({ target }) => (sessionStorage.sent = draftKey(target)));

// A page that answers a form is refilled by the server.
if (!("answers" in document.body.dataset)) {
  for (const form of document.querySelectorAll("form[method=post]")) {
    if (returning) restoreDraft(form, JSON.parse(sessionStorage.getItem(draftKey(form))) ?? {});
    else sessionStorage.removeItem(draftKey(form));
  }
  document.addEventListener("input", keepDraft);
}
