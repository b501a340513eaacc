// A form leaves only once the laptop has answered. Until then it waits on its page, and any change calls it off.
"use strict";

const RETRY_AFTER = 2000;
let pressed = null; // A submit event names its button only from iOS 15.4.
let waiting = null;
let leaving = false;

function showReach(reached, why = "away") {
  const told = document.getElementById("away");
  if (told.textContent !== told.dataset[why]) told.textContent = told.dataset[why];
  told.hidden = reached;
}

function tell({ form, button }, kind) {
  form.querySelector("[data-note=waiting], [data-note=unsent]")?.remove();
  if (!kind) return;
  const told = note(kind);
  told.setAttribute("role", "alert");
  told.querySelector("button")?.addEventListener("click", callOff);
  if (button && !button.hidden && form.contains(button)) (button.closest("p") ?? button).after(told);
  else form.append(told);
  if (kind === "waiting") told.scrollIntoView({ block: "center" });
}

function callOff() {
  if (waiting) tell(waiting, "unsent");
  waiting = null;
}

async function sendWhenReached(send) {
  const { form, button } = send;
  let answer;
  try {
    answer = await askAbout(keyOf(form).value);
  } catch {
    if (waiting !== send) return;
    send.waited = true;
    showReach(false);
    if (!form.querySelector("[data-note=waiting]")) tell(send, "waiting");
    setTimeout(() => waiting === send && sendWhenReached(send), RETRY_AFTER);
    return;
  }
  if (waiting !== send) return;
  waiting = null;
  showReach(true);
  tell(send, null);
  if (answer?.owner === notes.dataset.owner) form.querySelector("[name=csrf_token]").value = answer.csrf_token;
  // A server that has just been away may go again, so such a form is held until the reply is seen.
  keepDraft(form, send.waited ? { sent: true } : { sent: true, unsent: null });
  leaving = true;
  if (button) button.click();
  else HTMLFormElement.prototype.submit.call(form);
  leaving = false;
}

document.addEventListener("click", ({ target }) => (pressed = target.closest("button:not([type=button])")), true);

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (leaving || event.defaultPrevented || !keyOf(form)) return;
  event.preventDefault();
  callOff();
  waiting = { form, button: pressed?.form === form ? pressed : null };
  tell(waiting, null);
  const title = document.querySelector("h1")?.textContent ?? document.title;
  keepDraft(form, { unsent: { title, address: pageAddress(rowsOf(form)) } });
  sendWhenReached(waiting);
});

document.addEventListener("input", ({ target }) => target.form === waiting?.form && callOff());
window.addEventListener("pagehide", callOff);

// The next post drops the browser's copy of a refusal or a preview, so Back to one would be an error page.
// With its entry in the history replaced, Back and a reload fetch the form afresh, and the draft fills it.
if (document.querySelector("form[data-refilled]")) history.replaceState(null, "", location.href);

// A form that leads back to its own page leaves the reader where he was, with the receipt in sight.
document.addEventListener("submit", () => {
  try {
    sessionStorage.setItem("place", JSON.stringify([location.pathname, scrollY]));
  } catch {} // Storage may be switched off.
});

function keepPlace(receipt) {
  const [path, top] = JSON.parse(sessionStorage.getItem("place")) ?? [];
  sessionStorage.removeItem("place");
  if (!receipt || path !== location.pathname || !top) return;
  receipt.classList.add("afloat");
  scrollTo(0, top + receipt.offsetHeight);
  for (const kind of ["click", "focusin", "wheel", "touchmove"]) {
    document.addEventListener(kind, ({ target }) => receipt.contains(target) || receipt.classList.remove("afloat"));
  }
}

try {
  keepPlace(document.getElementById("receipt"));
} catch {}
