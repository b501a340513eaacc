// The buttons of printable.html, and the drawing of its document as a picture.
"use strict";

const WIDTH = 1080;
const TALLEST = 15500; // A canvas on iOS may have 4096 by 4096 pixels.
const SCALE = 2; // So many of the picture's pixels to one of the page's.
const byId = (id) => document.getElementById(id);

byId("print").onclick = () => window.print();
byId("back").onclick = (event) => {
  if (!(window.navigation?.canGoBack ?? history.length > 1)) return;
  event.preventDefault();
  history.back();
};

// The document on its paper, at the top of a clear image of the greatest height.
async function asImage() {
  const body = document.createElement("body");
  body.lang = document.documentElement.lang;
  body.style.cssText = "display: flow-root; -webkit-text-size-adjust: none";
  body.append(...["head > style", "main"].map((part) => document.querySelector(part).cloneNode(true)));
  body.querySelector("main").style.paddingBottom = "1rem";
  body.querySelector("nav")?.remove();
  const size = `width="${WIDTH / SCALE}" height="${TALLEST / SCALE}"`;
  // A name may hold what HTML allows and XML does not.
  const content = new XMLSerializer().serializeToString(body).replace(/[^\t\n\r -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu, "\ufffd");
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" class="light" ${size}><foreignObject ${size}>${content}</foreignObject></svg>`;
  const image = new Image();
  // From a blob's address it would taint the canvas.
  image.src = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(svg)}`;
  await image.decode();
  return image;
}

function canvasOf(width, height) {
  return Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
}

// Where the paper ends. Only the image knows: the page has another width, and may have larger letters.
function heightOf(image) {
  const edge = canvasOf(1, TALLEST);
  edge.drawImage(image, 0, 0, WIDTH, TALLEST);
  const { data } = edge.getImageData(0, 0, 1, TALLEST);
  let height = 0;
  while (data[height * 4 + 3] > 250) height += 1;
  return height;
}

async function draw(picture) {
  const image = await asImage();
  const height = heightOf(image);
  if (!height) return fail("undrawn");
  if (height === TALLEST) return fail("too-long");
  const sheet = canvasOf(WIDTH, height);
  sheet.drawImage(image, 0, 0, WIDTH, TALLEST);
  // The pages allow no image from a blob's address.
  const address = sheet.canvas.toDataURL("image/png");
  sheet.canvas.height = 0; // iOS is slow to free a canvas, and has a limit for them all.
  picture.src = address;
  await picture.decode();
  const bytes = Uint8Array.from(atob(address.split(",")[1]), (letter) => letter.charCodeAt(0));
  const file = new File([bytes], picture.dataset.name, { type: "image/png" });
  offerFile(file, { save: byId("save"), share: byId("share") }, () => {});
  picture.hidden = byId("save").hidden = false;
  document.body.classList.add("drawn");
}

function fail(reason) {
  byId(reason).hidden = byId("print").hidden = false;
}

if (byId("picture")) draw(byId("picture")).catch(() => fail("undrawn"));
