// Every page works without this file. It only saves taps.
"use strict";

// data-when="name" shows an element while that input has a value; "name=a|b" while it has one of those.
// The inputs of a hidden element are not sent.
function reveal(form) {
  for (const element of form.querySelectorAll("[data-when]")) {
    const [name, wanted] = element.dataset.when.split("=");
    const values = new FormData(form).getAll(name).filter(Boolean);
    element.hidden = !values.some((value) => wanted === undefined || wanted.split("|").includes(value));
    for (const input of element.querySelectorAll("input, select, textarea")) {
      input.disabled = Boolean(input.closest("[data-when][hidden]"));
    }
  }
}

for (const form of document.forms) reveal(form);

let touched = Boolean(document.querySelector("[role=alert]"));
for (const kind of ["input", "change"]) {
  document.addEventListener(kind, ({ target }) => {
    touched = true;
    if (!target.form) return;
    reveal(target.form);
    if (kind === "change" && "send" in target.dataset) target.form.requestSubmit();
  });
}

// Plain HTTP on a LAN has no clipboard API, but copying a selection works everywhere.
document.addEventListener("click", ({ target }) => {
  if (!target.dataset.copy) return;
  const source = document.getElementById(target.dataset.copy);
  source.select();
  if (document.execCommand("copy")) target.textContent = target.dataset.done;
});

// Follows what other phones and the command line write. A page with a form, or an open one, is only told.
const moved = document.getElementById("moved");
if (moved.dataset.checkpoint) {
  setInterval(async () => {
    if (document.hidden || !moved.hidden) return;
    const reply = await fetch("/checkpoint").catch(() => null);
    if (!reply?.ok || (await reply.text()) === moved.dataset.checkpoint) return;
    if (touched || document.querySelector("form[method=post], details[open]")) moved.hidden = false;
    else location.reload();
  }, 4000);
}
