// This browser remembers the last checkpoint that it saw, and asks the server whether the history still holds it.
// Only the server's answer raises a warning: a page may be an old copy, and silence proves nothing.
"use strict";

const historyNotice = document.getElementById("witness");
// Storage is for one host and port, and the path tells apart campaigns that are mounted side by side.
const MEMORY = `keelbook-witness ${historyNotice.dataset.url}`;
const MOST_KEPT = 20;
const warnings = Object.assign(document.createElement("div"), { id: "warnings" });
let asking = false;

// seen: [{ code, time }], which is one checkpoint once the server has vouched for the others.
// lost: [{ code, time, relation, dismissed }]. Another tab may write at any time, so it is read at every use.
function recall() {
  const kept = inStorage((storage) => JSON.parse(storage.getItem(MEMORY)));
  const sound = (list) => (Array.isArray(list) ? list : []).filter((each) => /^kb1-\w{8}-\d+-\w{32}$/.test(each?.code));
  return { seen: sound(kept?.seen), lost: sound(kept?.lost) };
}

function remember(change) {
  const memory = recall();
  change(memory);
  // The oldest is the last that was vouched for.
  memory.seen.splice(1, Math.max(0, memory.seen.length - MOST_KEPT));
  memory.lost = memory.lost.slice(-MOST_KEPT);
  inStorage((storage) => storage.setItem(MEMORY, JSON.stringify(memory)));
}

function see(memory, code) {
  memory.seen = [...memory.seen.filter((each) => each.code !== code), { code, time: Date.now() }];
}

function takeAnswer(memory, asked, { current, lost }) {
  // A new season cannot vouch for an old one's entries. It neither warns of them, nor takes a warning back.
  const past = (code) => lost[code] === "earlier-season";
  for (const each of memory.lost.filter(({ code }) => asked.has(code))) {
    if (!past(each.code) || each.relation === "other-campaign") each.relation = lost[each.code] ?? "back";
  }
  for (const each of memory.seen.filter(({ code }) => lost[code])) {
    const found = { ...each, relation: lost[each.code], dismissed: past(each.code) };
    memory.lost = [...memory.lost.filter(({ code }) => code !== each.code), found];
  }
  memory.seen = memory.seen.filter(({ code }) => !asked.has(code));
  see(memory, current);
}

// `fresh` is a checkpoint that has just come from the server, if any has.
async function checkHistory(fresh) {
  if ("off" in historyNotice.dataset) return; // Where the browser has the campaign, it checks each file that comes.
  if (fresh) remember((memory) => see(memory, fresh));
  const { seen, lost } = recall();
  if (asking || seen.every(({ code }) => code === fresh)) return;
  const asked = new Set([...seen, ...lost].map(({ code }) => code));
  const query = new URLSearchParams([...asked].map((code) => ["checkpoint", code]));
  asking = true;
  try {
    const reply = await fetchInTime(`${historyNotice.dataset.url}?${query}`);
    if (!reply.ok) return;
    const answer = await reply.json();
    const before = JSON.stringify(recall().lost);
    remember((memory) => takeAnswer(memory, asked, answer));
    if (JSON.stringify(recall().lost) !== before) showWarnings();
  } catch {
    // Out of reach. The codes stay, and the next poll or page asks again.
  } finally {
    asking = false;
  }
}

function dismiss(code) {
  remember(({ lost }) => lost.forEach((each) => (each.dismissed ||= each.code === code)));
  showWarnings();
}

function warningOf({ code, time, relation, dismissed }) {
  const told = document.importNode(historyNotice.content.firstElementChild, true);
  for (const part of told.querySelectorAll("[data-if]")) if (part.dataset.if !== relation) part.remove();
  const style = { dateStyle: "medium", timeStyle: "short" };
  told.querySelector("time").textContent = new Date(time).toLocaleString(document.documentElement.lang, style);
  Object.assign(told.querySelector("textarea"), { id: code, value: code });
  told.querySelector("[data-copy]").dataset.copy = code;
  told.querySelector("a").search = new URLSearchParams({ checkpoint: code });
  told.querySelector("button[data-dismiss]").addEventListener("click", () => dismiss(code));
  if (dismissed) {
    for (const part of told.querySelectorAll("[data-dismiss]")) part.remove();
  } else {
    told.setAttribute("role", "alert");
    told.classList.add(["back", "earlier-season"].includes(relation) ? "good" : "bad");
  }
  return told;
}

// On the page that checks a checkpoint.
function showKept() {
  const kept = document.getElementById("kept");
  if (!kept) return;
  kept.replaceChildren(...recall().lost.filter((each) => each.dismissed).reverse().map(warningOf));
  document.getElementById("forgetful").hidden = Boolean(inStorage((storage) => storage.length >= 0));
}

function showWarnings() {
  warnings.replaceChildren(...recall().lost.filter((each) => !each.dismissed).reverse().map(warningOf));
  showKept();
}

// Above the page's own part, which app.js swaps for a newer one.
document.getElementById("main").before(warnings);
showWarnings();

// Back may show a stored page, whose checkpoint is that of a history which has been warned about already.
const cameBack = performance.getEntriesByType("navigation")[0]?.type === "back_forward";
checkHistory(cameBack ? undefined : document.getElementById("moved").dataset.checkpoint);

window.addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  showWarnings();
  checkHistory();
});

window.addEventListener("storage", ({ key, oldValue, newValue }) => {
  const lostIn = (stored) => stored?.slice(stored.indexOf('"lost"'));
  if (key === MEMORY && lostIn(oldValue) !== lostIn(newValue)) showWarnings();
});
