// The After battle form carries only the slips of the sides that are ticked. This fetches one in place,
// where without scripts a button sends the form for it. A slip is in sight while its `row` input is enabled.
"use strict";

const slipForm = document.getElementById("aftermath");
const slips = () => document.getElementById("slips");
const showSlips = slipForm.querySelector("#show-slips");
const UNTOUCHED = slips().dataset.untouched.split("|");
let lastFetch = 0;

const sidesTicked = () => new FormData(slipForm).getAll("side");
const slipRows = () => [...slips().querySelectorAll("[name=row]")].filter(({ value }) => value);

// On its slip, or where it is named as a winner or a captor.
function entriesFor(side) {
  return [...slips().querySelectorAll(`[data-when="row=${side}"] :is(input, select)`)].filter(
    (input) =>
      isTyped(input) &&
      !input.disabled &&
      !input.name.endsWith(".remember") &&
      valuesOf([input]).some((value) => !UNTOUCHED.includes(value.trim())),
  );
}

// An unticked side stays in sight, and is sent, until what was filled in for it is cleared.
function settleSlips() {
  const ticked = sidesTicked();
  for (const row of slipRows()) row.disabled = false;
  reveal(slipForm);
  for (const row of slipRows()) row.disabled = !ticked.includes(row.value) && !entriesFor(row.value).length;
  reveal(slipForm);
  for (const button of slips().querySelectorAll("[data-clears]")) button.hidden = false;
  const turn = ++lastFetch;
  const lacking = ticked.some((side) => !rowsOf(slipForm).includes(side));
  slips().setAttribute("aria-busy", lacking);
  if (lacking) fetchSlips(turn);
  else showSlips.hidden = true;
}

async function fetchSlips(turn) {
  const address = new URL(slips().dataset.url, location.href);
  const inSight = slipRows().filter(({ disabled }) => !disabled);
  for (const side of new Set([...sidesTicked(), ...valuesOf(inSight)])) address.searchParams.append("f.row", side);
  let page;
  try {
    page = await (await fetchInTime(address)).text();
  } catch {
    if (turn !== lastFetch) return;
    showReach(false);
    setTimeout(() => turn === lastFetch && settleSlips(), RETRY_AFTER);
    return;
  }
  if (turn !== lastFetch) return;
  const fresh = new DOMParser().parseFromString(page, "text/html").getElementById("slips");
  // If the rosters have changed meanwhile, or the answer is a refusal, sending the form will say why.
  if (fresh && hasRoomForAll(fresh)) swapSlips(fresh);
  else showSlips.hidden = false;
}

const keyOfInput = (input) => `${input.name} ${isChoice(input) ? input.value : ""}`;
const inputsByKey = (within) => new Map(typedInputs(within).map((input) => [keyOfInput(input), input]));

function hasRoomForAll(fresh) {
  const [rows, inputs] = [rowsOf(fresh), inputsByKey(fresh)];
  const entries = slipRows().flatMap(({ value }) => entriesFor(value));
  return sidesTicked().every((side) => rows.includes(side)) && entries.every((input) => inputs.has(keyOfInput(input)));
}

function swapSlips(fresh) {
  const [old, focused, { scrollX, scrollY }] = [slips(), document.activeElement, window];
  old.replaceWith(fresh);
  const inputs = inputsByKey(fresh);
  for (const input of typedInputs(old)) {
    const twin = inputs.get(keyOfInput(input));
    if (!twin) continue;
    if (!isChoice(input)) twin.value = input.value;
    else if (input.checked || input.type === "checkbox") twin.checked = input.checked;
    if (input.closest("details")?.open) twin.closest("details")?.setAttribute("open", "");
  }
  // A send that is waiting was pressed before these slips were seen.
  callOff();
  showReach(true);
  settleSlips();
  if (drafts.has(slipForm)) keepDraft(slipForm);
  slipForm.dispatchEvent(new Event("redrawn"));
  if (old.contains(focused)) inputs.get(keyOfInput(focused))?.focus({ preventScroll: true });
  scrollTo(scrollX, scrollY);
}

function clearSlip(side) {
  for (const input of entriesFor(side)) {
    if (isChoice(input)) input.checked = false;
    else input.value = "";
    const blank = input.type === "radio" && inputsNamed(slipForm, input.name).find(({ value }) => UNTOUCHED.includes(value));
    if (blank) blank.checked = true;
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }
  settleSlips();
}

slipForm.addEventListener("input", ({ target }) => target.name === "side" && settleSlips());
slipForm.addEventListener("click", ({ target }) => target.dataset.clears && clearSlip(target.dataset.clears));
slipForm.addEventListener("restored", settleSlips);
settleSlips();
