// What was typed into a form stays in this browser until the form is recorded, for one campaign and one link.
// A draft has its form's key, by which the server says whether it was recorded.
"use strict";

const DRAFT_LASTS = 12 * 60 * 60 * 1000;
const notes = document.getElementById("notes");
const SHELF = `keelbook ${notes.dataset.owner} `;
// By form: { once, time, sent, rows, values: { name: [value] }, meant: { name: "the inputs that it is for" } }.
// One that its owner tried to send also has `unsent: { title, address }`. It never grows old.
const drafts = new Map();

// A browser may forbid storage, or have none left. Then a draft lasts as long as its page.
function inStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

// This link's drafts by name, without those that are old or that the server has just taken.
function storedDrafts() {
  const done = document.cookie.match(/(?:^|; )done=([\w-]+)/)?.[1];
  const found = new Map();
  for (const name of inStorage(Object.keys) ?? []) {
    if (!name.startsWith("keelbook ")) continue;
    const kept = inStorage((storage) => JSON.parse(storage.getItem(name)));
    const wanted = kept?.values && (kept.unsent || Date.now() - kept.time < DRAFT_LASTS);
    const alive = wanted && !(kept.sent && kept.once === done);
    if (!alive) forget(name);
    else if (name.startsWith(SHELF)) found.set(name, kept);
  }
  return found;
}

const forget = (name) => inStorage((storage) => storage.removeItem(name));
const keyOf = (form) => form?.querySelector("[name=once]");
const rowsOf = (form) => [...form.querySelectorAll("[type=hidden][name=row]")].map(({ value }) => value);

function pageAddress(rows = []) {
  const query = new URLSearchParams(location.search);
  for (const passing of ["recorded", "again", "made", "row"]) query.delete(passing);
  for (const row of rows) query.append("row", row);
  return String(query) ? `${location.pathname}?${query}` : location.pathname;
}

// Cards change places, so a numbered form goes by its hidden inputs, which say whom it is about.
function nameOf(form) {
  const id = form.getAttribute("id");
  const about = [...form.querySelectorAll("[type=hidden]")]
    .filter(({ name }) => /-\d+$/.test(id) && !/^(csrf_token|form|once|seen|previewed|for\..*)$/.test(name))
    .map(({ name, value }) => `${name}=${value}`);
  return `${SHELF}${pageAddress()} ${about.length ? [id.replace(/\d+$/, ""), ...about].join(" ") : id}`;
}

// Only what a person fills in. What a refusal asked for is left out, since it counts for that refusal alone.
const isTyped = ({ name, type, readOnly }) =>
  name && !name.startsWith("extra.") && !readOnly && !["hidden", "file", "password"].includes(type);
const isChoice = ({ type }) => type === "radio" || type === "checkbox";
const typedInputs = (form) => [...form.querySelectorAll("input, select, textarea")].filter(isTyped);
const inputsNamed = (form, name) => typedInputs(form).filter((input) => input.name === name);
const valuesOf = (inputs) => inputs.filter((each) => each.checked || !isChoice(each)).map(({ value }) => value);

// Only inputs that were touched, so that a figure which nobody typed still follows the campaign.
function keepDraft(form, { touched, sent = false, unsent = drafts.get(form)?.unsent } = {}) {
  const values = { ...drafts.get(form)?.values };
  const meant = {};
  for (const name of touched ? [...Object.keys(values), touched] : Object.keys(values)) {
    const inputs = inputsNamed(form, name).filter(({ disabled }) => !disabled);
    values[name] = inputs.length ? valuesOf(inputs) : null; // Nothing, while it is out of sight.
    meant[name] = inputs[0]?.dataset.meantFor;
  }
  drafts.set(form, { once: keyOf(form).value, time: Date.now(), sent, unsent, rows: rowsOf(form), values, meant });
  inStorage((storage) => storage.setItem(nameOf(form), JSON.stringify(drafts.get(form))));
}

function isOffered(inputs, value) {
  const takes = (input) =>
    input.options ? [...input.options].some((each) => each.value === value) : !isChoice(input) || input.value === value;
  return inputs.some(takes);
}

function restoreDraft(form) {
  const { values = {}, meant = {} } = drafts.get(form) ?? {};
  let [changed, misfit] = [false, false];
  for (const [name, kept] of Object.entries(values)) {
    if (!kept) continue;
    const inputs = inputsNamed(form, name);
    if (!kept.every((value) => isOffered(inputs, value))) {
      misfit ||= kept.some(Boolean);
      continue;
    }
    if (meant?.[name] && inputs.length) inputs[0].dataset.meantFor = meant[name];
    if (!inputs.length || JSON.stringify(valuesOf(inputs)) === JSON.stringify(kept)) continue;
    inputs.forEach((input, n) => {
      if (isChoice(input)) input.checked = kept.includes(input.value);
      else input.value = kept[n] ?? "";
    });
    for (const fold of document.querySelectorAll("details")) fold.open ||= fold.contains(inputs[0]);
    changed = true;
  }
  if (changed || misfit || form.querySelector("[data-note=draft]")) offerToClear(form, misfit);
  if (changed) for (const preview of form.querySelectorAll("[data-preview]")) preview.remove();
  if (changed) form.dispatchEvent(new Event("restored", { bubbles: true }));
}

function note(kind) {
  return notes.content.querySelector(`[data-note=${kind}]`).cloneNode(true);
}

function offerToClear(form, misfit) {
  const offer = note("draft");
  offer.querySelector("strong").hidden = !misfit;
  offer.querySelector("button").addEventListener("click", () => {
    forget(nameOf(form));
    loadAfresh();
  });
  form.querySelector("[data-note=draft]")?.remove();
  form.prepend(offer);
}

function loadAfresh(rows) {
  location.replace(pageAddress(rows));
}

// A laptop that is asleep refuses nothing: it only stays silent.
function fetchInTime(address) {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), 8000);
  return fetch(address, { signal: patience.signal });
}

// A host says 404 to a link that it no longer knows. Waiting would not help.
const isShutOut = ({ status }) => status === 404 && "hosted" in notes.dataset;

// Rejects if the laptop is out of reach, too busy, or still starting. Any other trouble gives null.
async function askAbout(once) {
  const reply = await fetchInTime(`${notes.dataset.url}?${new URLSearchParams({ once })}`);
  if ([403, 404, 429, 502, 504].includes(reply.status) && !isShutOut(reply)) throw new Error(reply.statusText);
  return reply.ok ? reply.json() : null;
}

// Says so at the top of the page, if it was.
async function wasRecorded({ once }) {
  const lines = (await askAbout(once).catch(() => null))?.recorded ?? [];
  if (!lines.length) return false;
  const told = note("recorded");
  for (const line of lines) told.appendChild(document.createElement("p")).textContent = line;
  document.getElementById("main").prepend(told);
  told.scrollIntoView({ block: "nearest" });
  return true;
}

// The server draws the rows that were added to a form. Whatever was typed since the page came, stays.
function takeUp(form, kept) {
  const lacksRows = String(kept.rows) !== String(rowsOf(form));
  const asked = String(new URLSearchParams(location.search).getAll("row")) === String(kept.rows);
  if (lacksRows && !asked && !drafts.has(form)) return loadAfresh(kept.rows);
  drafts.set(form, { ...kept, values: { ...kept.values, ...drafts.get(form)?.values } });
  restoreDraft(form);
}

// Until the server has answered, the form has the draft's key, so nothing can be recorded twice.
async function reopen(form, kept) {
  const fresh = keyOf(form).value;
  keyOf(form).value = kept.once;
  if (!kept.sent) takeUp(form, kept);
  if (await wasRecorded(kept)) {
    keyOf(form).value = fresh;
    if (drafts.has(form) && !kept.unsent) keepDraft(form);
    else {
      forget(nameOf(form));
      if (drafts.delete(form)) loadAfresh(); // The form holds what another tab has sent since.
    }
  } else if (kept.sent) takeUp(form, kept);
}

function openDrafts() {
  const stored = storedDrafts();
  const arriving = (performance.getEntriesByType("navigation")[0]?.type ?? "navigate") === "navigate";
  for (const form of [...document.forms].filter(keyOf)) {
    const sameKey = [...stored.keys()].find((name) => stored.get(name).once === keyOf(form).value);
    const name = sameKey ?? nameOf(form);
    const kept = stored.get(name);
    if (!kept) continue;
    stored.delete(name);
    if ("refilled" in form.dataset && (arriving || kept.sent)) {
      // The server has just answered this form, and what it put into it is the draft now.
      forget(name);
      drafts.set(form, kept);
      keepDraft(form, { unsent: null });
    } else reopen(form, kept);
  }
  // A form whose reply was lost may be on another page, or gone, as an answered question is.
  for (const [name, kept] of stored) {
    const card = kept.unsent && listUnsent(name, kept);
    if (kept.sent || card) wasRecorded(kept).then((yes) => yes && throwAway(name, card));
  }
}

// Only the front page has the list.
function listUnsent(name, { unsent, time }) {
  const list = document.getElementById("unsent");
  if (!list) return null;
  const card = note("held");
  const locale = document.documentElement.lang.replace("en", "en-GB"); // The day comes first, as on every page.
  const when = new Date(time).toLocaleString(locale, { dateStyle: "long", timeStyle: "short" });
  card.querySelector("p").textContent = `${unsent.title} · ${when}`;
  card.querySelector("a").href = unsent.address;
  const button = card.querySelector("button");
  button.addEventListener("click", () => confirm(button.dataset.sure) && throwAway(name, card));
  list.querySelector("ul").append(card);
  list.hidden = false;
  return card;
}

function throwAway(name, card) {
  forget(name);
  const list = card?.closest("section");
  card?.remove();
  if (list) list.hidden = !list.querySelector("li");
}

openDrafts();

// On the window, to come after app.js has hidden what no longer counts.
window.addEventListener("input", ({ target }) => {
  if (keyOf(target.form) && isTyped(target)) keepDraft(target.form, { touched: target.name });
});

// Back may bring a page out of the browser's memory, with a form that has been recorded since.
window.addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  for (const { sent, once } of drafts.values()) {
    if (sent) askAbout(once).then((answer) => answer?.recorded.length && loadAfresh(), () => null);
  }
});
