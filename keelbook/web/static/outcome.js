// Keeps a form's outcome in sight. As the form changes, this does unseen what its Preview button would do,
// and takes each [data-live] element from the answer. The server works everything out, and records nothing.
"use strict";

const SETTLES_AFTER = 300;

function keepRehearsed(button) {
  const { form } = button;
  const live = () => form.querySelectorAll("[data-live]");
  let [timer, asking] = [null, null];

  function show(page) {
    for (const element of live()) {
      const fresh = page?.getElementById(element.id);
      element.replaceChildren(...(fresh ? fresh.childNodes : [element.dataset.away ?? ""]));
      element.removeAttribute("aria-busy");
    }
    // As after any preview, a price now lapses with the thing that it was typed for.
    for (const { name, dataset } of page?.getElementById(form.id)?.querySelectorAll("[data-meant-for]") ?? []) {
      for (const input of form.querySelectorAll(`[name="${CSS.escape(name)}"]`)) input.dataset.meantFor = dataset.meantFor;
    }
  }

  async function ask() {
    const body = new URLSearchParams(new FormData(form));
    body.set(button.name, button.value);
    const mine = (asking = new AbortController());
    setTimeout(() => mine.abort(), 8000);
    try {
      const answer = await fetch(form.getAttribute("action") ?? "", { method: "POST", body, redirect: "error", signal: mine.signal });
      const page = new DOMParser().parseFromString(await answer.text(), "text/html");
      if (asking === mine) show(page);
    } catch {
      if (asking === mine) show(null);
    }
  }

  function stop() {
    clearTimeout(timer);
    asking = null;
  }

  function askSoon() {
    stop();
    for (const element of live()) element.setAttribute("aria-busy", "true");
    timer = setTimeout(ask, SETTLES_AFTER);
  }

  button.hidden = true;
  for (const kind of ["input", "restored", "redrawn"]) form.addEventListener(kind, askSoon);
  // A form that is on its way needs no rehearsal.
  window.addEventListener("beforeunload", () => clearTimeout(timer));
  if (drafts.has(form) || "refilled" in form.dataset) askSoon();
}

document.querySelectorAll("[data-rehearses]").forEach(keepRehearsed);

// One step for every man who fought, as if each of their steppers had been tapped.
document.addEventListener("click", ({ target }) => {
  const { all, by } = target.dataset;
  if (!all) return;
  for (const man of target.form.querySelectorAll("[data-fought]")) {
    const input = man.querySelector(`input[name$=".${all}"]:enabled`);
    if (input && !holds(target.form, `${man.dataset.fought}.part=benched`)) input.parentElement.querySelector(`[data-step="${by}"]`).click();
  }
});
