// Keeps the cost and the abilities on offer up to date. The server works out both.
"use strict";

const draft = document.getElementById("found");
const cost = document.getElementById("cost");
let latest = 0;

function offer(name, abilities) {
  const inputs = draft.elements[name];
  for (const input of inputs) input.closest("label").hidden = input.disabled = !["", ...abilities].includes(input.value);
  if (!abilities.includes(inputs.value)) inputs[0].checked = true;
}

async function recount() {
  const turn = ++latest;
  const query = new URLSearchParams([...new FormData(draft)].filter(([name]) => counts(name)));
  const answer = await fetch(`${cost.dataset.url}?${query}`).then((reply) => reply.json()).catch(() => null);
  if (!answer || turn !== latest) return;
  for (const [id, text] of Object.entries(answer.figures)) document.getElementById(id).textContent = text;
  for (const [name, abilities] of Object.entries(answer.offered)) offer(name, abilities);
  cost.classList.toggle("is-bad", answer.short);
  reveal(draft);
}

const counts = (name) => /^(nation|gold|row|\d+\.(rank|ability))$/.test(name);
draft.addEventListener("input", ({ target }) => counts(target.name) && recount());

// The long list shuts once it has been tapped. Arrow keys also click, but with no pointer.
draft.addEventListener("click", ({ target, detail }) => {
  const list = detail && target.closest(".pick")?.closest("details");
  if (!list) return;
  list.open = false;
  list.scrollIntoView({ block: "nearest" });
});

// A restored nation offers other abilities, and only then can the draft's own be chosen again.
const catchUp = () => recount().then(() => restoreDraft(draft));
draft.addEventListener("restored", catchUp);
if (draft.querySelector("[data-note=draft]")) catchUp();
