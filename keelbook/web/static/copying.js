// Plain HTTP on a LAN has no clipboard API, but copying a selection works everywhere.
"use strict";

document.addEventListener("click", ({ target }) => {
  if (!target.dataset.copy) return;
  const source = document.getElementById(target.dataset.copy);
  source.select();
  if (document.execCommand("copy")) target.textContent = target.dataset.done;
});
