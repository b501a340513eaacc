// Keeps the cost and the abilities on offer up to date. The server works out both.
"use strict";

const draft = document.getElementById("found");
const cost = document.getElementById("cost");
let latest = 0;

function offer(select, abilities) {
  const { value, options } = select;
  const shown = [...options].slice(1).map((option) => option.value);
  if (String(shown) === String(abilities.map(([id]) => id))) return;
  select.replaceChildren(options[0], ...abilities.map(([id, label]) => new Option(label, id)));
  select.value = abilities.some(([id]) => id === value) ? value : "";
}

async function recount() {
  const turn = ++latest;
  const query = new URLSearchParams([...new FormData(draft)].filter(([name]) => counts(name)));
  const answer = await fetch(`${cost.dataset.url}?${query}`).then((reply) => reply.json()).catch(() => null);
  if (!answer || turn !== latest) return;
  for (const [id, text] of Object.entries(answer.figures)) document.getElementById(id).textContent = text;
  for (const [row, abilities] of Object.entries(answer.abilities)) offer(draft.elements[`${row}.ability`], abilities);
  cost.classList.toggle("short-of-gold", answer.short);
  reveal(draft);
}

const counts = (name) => /^(nation|gold|row|\d+\.(rank|ability))$/.test(name);
draft.addEventListener("input", ({ target }) => counts(target.name) && recount());

// A restored nation offers other abilities, and only then can the draft's own be chosen again.
const catchUp = () => recount().then(() => restoreDraft(draft));
draft.addEventListener("restored", catchUp);
if (draft.querySelector("[data-note=draft]")) catchUp();
