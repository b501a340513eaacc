// Hands a player's letter to the chat, and then has it marked as sent.
"use strict";

const letter = document.getElementById("letter");

function handOver() {
  const [share, save, copy, text] = ["share", "save", "copy", "text"].map((id) => document.getElementById(id));
  const sent = (how) => {
    letter.elements.how.value = how;
    letter.submit();
  };
  const byHand = () => {
    document.getElementById("by-hand").open = true;
    text.select();
  };
  copy.onclick = () => navigator.clipboard.writeText(text.value).then(() => sent("copy"), byHand);
  if (letter.dataset.long === "true") {
    offerFile(new File([text.value], letter.dataset.name, { type: "text/plain" }), { save, share }, () => sent("file"));
    return;
  }
  share.hidden = !navigator.share;
  copy.classList.toggle("primary", share.hidden);
  share.onclick = () => navigator.share({ text: text.value }).then(() => sent("share"), ({ name }) => name === "AbortError" || byHand());
}

if (letter) handOver();
