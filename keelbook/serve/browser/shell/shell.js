// The page around the pages. It starts Python in a worker, shows the pages in a frame, and stands between the two.
// It holds no rule, and words nothing: its sentences are in shell.html.
"use strict";

const ROOT = new URL("./", location).href;
const APP = `${ROOT}app`;
const MOUNT = new URL(APP).pathname;
const KEPT = `keelbook-shell ${MOUNT}`;
const A_SHEET = /^\/(w\/[^/]+)?$/;
const byId = (id) => document.getElementById(id);
let [worker, frame, wanted] = [null, null, location.hash.startsWith("#/") ? location.hash.slice(1) : null];

// What makes the next start quicker: { language, sheet: { address, html } }. Losing it loses nothing.
function kept(change) {
  try {
    const now = { ...JSON.parse(localStorage.getItem(KEPT)), ...change };
    if (change) localStorage.setItem(KEPT, JSON.stringify(now));
    return now;
  } catch {
    return {};
  }
}

function speak(language) {
  document.documentElement.lang = language;
  for (const each of document.querySelectorAll("[data-en]")) each.textContent = each.dataset[language];
}

// One of: unable, elsewhere, failed, starting, running.
function show(state) {
  document.body.dataset.state = state;
  if (["starting", "running"].includes(state)) return;
  worker?.terminate();
  frame?.remove();
  worker = frame = null;
}

function progress(stage, value) {
  for (const each of byId("progress").querySelectorAll("[data-stage]")) each.hidden = each.dataset.stage !== stage;
  byId("progress").hidden = !stage;
  if (value) byId("progress").querySelector("progress").value = value;
  else byId("progress").querySelector("progress").removeAttribute("value");
}

// Even if Python never starts again, the stored campaigns can be taken elsewhere.
async function fail(why) {
  byId("why").textContent = why;
  show("failed");
  history.replaceState(null, "", ROOT);
  const reading = import("./store.js").then(async ({ Store }) => (await Store.open(MOUNT)).stored());
  const { files } = await reading.catch(() => ({ files: [] }));
  const buttons = files.filter(({ path, bytes }) => bytes && path.endsWith(".keelbook")).map(({ path, bytes }) => {
    const file = new File([bytes], path.split("/").pop());
    return Object.assign(document.createElement("button"), { className: "button", textContent: file.name, onclick: () => offer(file) });
  });
  byId("rescue").hidden = !buttons.length;
  byId("rescue").querySelector(".actions").replaceChildren(...buttons);
}

// A chat's own browser may have every feature, and still cannot save or share a file.
function isAble() {
  const features = [navigator.serviceWorker, navigator.locks, window.indexedDB, window.WebAssembly, window.DecompressionStream];
  const inAChat = /; wv\)|FBAN|FBAV|Instagram|Telegram|VKAndroidApp/.test(navigator.userAgent) || "TelegramWebviewProxy" in window;
  return features.every(Boolean) && !inAChat && window.top === window;
}

function showLastSheet() {
  const { sheet } = kept();
  byId("welcome").hidden = Boolean(sheet);
  if (!sheet) return;
  const page = new DOMParser().parseFromString(sheet.html, "text/html");
  byId("last-sheet").replaceChildren(...page.querySelectorAll("body > nav, body > main"));
  wanted ??= sheet.address;
}

// Until Python is ready, a link only says where to begin, and a form does nothing.
byId("last-sheet").addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (link?.href.startsWith(APP)) wanted = link.href.slice(APP.length);
  if (link || event.target.closest("button")) event.preventDefault();
});

async function keepSheet(address) {
  const reply = await ask({ method: "GET", address, type: "" });
  kept({ sheet: reply.status === 200 ? { address, html: new TextDecoder().decode(reply.body) } : undefined });
}

function ask(request) {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => resolve(data);
    worker?.postMessage(request, [port2]);
  });
}

function offer(file, onceSaved) {
  byId("file-name").textContent = file.name;
  offerFile(file, { save: byId("save"), share: byId("share") }, async () => {
    byId("file").close();
    if (!onceSaved) return;
    await ask({ method: "POST", address: onceSaved, type: "" });
    frame?.contentDocument.getElementById("only-here")?.remove();
  });
  if (!byId("file").open) byId("file").showModal();
}

// What a browser would do with a server's answer, and a service worker's cannot make it do.
async function answered(request) {
  const slow = request.navigates && setTimeout(() => progress("working"), 600);
  const reply = await ask(request);
  if (slow) clearTimeout(slow);
  if (slow && frame) progress(null);
  for (const cookie of reply.cookies) document.cookie = cookie;
  if (reply.language !== document.documentElement.lang) speak(kept({ language: reply.language }).language ?? reply.language);
  document.body.dataset.heap = reply.heap;
  if (reply.stored) afterStoring();
  if (!(reply.file && request.navigates)) return reply;
  offer(new File([reply.body], reply.file, { type: new Headers(reply.headers).get("Content-Type").split(";")[0] }), reply.once_saved);
  return { status: 204 };
}

let refreshing = null;
function refreshSheet(address = kept().sheet?.address ?? "/") {
  clearTimeout(refreshing);
  refreshing = setTimeout(() => keepSheet(address), 500);
}

function afterStoring() {
  navigator.storage?.persist?.().catch(() => {});
  // The kept sheet may now be wrong. If the tab goes before it is made again, none is shown.
  const { sheet } = kept();
  kept({ sheet: { address: sheet?.address ?? "/", html: "" } });
  refreshSheet();
}

// A film picked by mistake is refused before it is read. A campaign is opened as soon as it is picked.
function watchFiles(within, open) {
  within.addEventListener("change", ({ target }) => {
    if (!target.files) return;
    target.setCustomValidity(target.files[0]?.size > document.body.dataset.mostBytes ? byId("too-large").textContent : "");
    if (target.files.length && target.reportValidity() && target.form.id === "open") open(target.form);
  });
}

function pageLoaded() {
  const page = frame.contentDocument;
  if (!page?.location.href.startsWith(APP)) return;
  const address = page.location.href.slice(APP.length);
  history.replaceState(null, "", `#${address}`);
  document.title = page.title;
  // A second tab would have to take Python from this one. A form's draft outlasts leaving it.
  for (const link of page.querySelectorAll("a[target]")) link.removeAttribute("target");
  watchFiles(page, (form) => form.submit());
  navigator.storage?.persisted?.().then((yes) => page.querySelector(`[data-kept=${yes ? "yes" : "no"}]`)?.removeAttribute("hidden"));
  byId("last-sheet").replaceChildren();
  progress(null);
  show("running");
  if (page.getElementById("main") && A_SHEET.test(address) && address !== kept().sheet?.address) refreshSheet(address);
}

function openPage(address) {
  frame = Object.assign(document.createElement("iframe"), { title: "Keelbook" });
  frame.addEventListener("load", pageLoaded);
  frame.src = APP + (new URL(APP + address).href.startsWith(`${APP}/`) ? address : "/");
  document.body.append(frame);
}

// These forms can be sent while Python is still starting. They wait their turn.
let started = null;
async function begin(form) {
  const sent = new Response(new FormData(form));
  byId("welcome").inert = true;
  byId("refusal").hidden = true;
  const request = { method: "POST", address: form.getAttribute("action").slice("app".length), navigates: true };
  Object.assign(request, { type: sent.headers.get("Content-Type"), body: await sent.arrayBuffer() });
  await started;
  const reply = await answered(request);
  byId("welcome").inert = false;
  if (reply.location) return frame ? frame.contentWindow.location.assign(reply.location) : openPage(reply.location.slice(MOUNT.length));
  const page = new DOMParser().parseFromString(new TextDecoder().decode(reply.body), "text/html");
  byId("refusal").textContent = page.querySelector("[role=alert]")?.textContent ?? page.body.textContent;
  byId("refusal").hidden = false;
  if (form.id === "open") form.reset();
  progress(null);
}

byId("welcome").addEventListener("submit", (event) => {
  event.preventDefault();
  begin(event.target);
});
watchFiles(byId("welcome"), begin);
byId("language").addEventListener("click", () => {
  const language = document.documentElement.lang === "ru" ? "en" : "ru";
  kept({ language });
  speak(language);
  started?.then(() => ask({ method: "GET", address: `/lang/${language}`, type: "" }));
});

function reaches(service, state) {
  return new Promise((resolve, reject) => {
    const look = () => (service.state === state ? resolve() : service.state === "redundant" && reject(new Error("download")));
    service.addEventListener("statechange", look);
    look();
  });
}

// A new version is fetched in the background. It takes over at the next start, or when the reader says so.
async function upgrade({ waiting }) {
  waiting.postMessage("upgrade");
  await reaches(waiting, "activated");
  location.reload();
  return new Promise(() => {});
}

async function install() {
  const { serviceWorker } = navigator;
  const registration = (serviceWorker.controller && (await serviceWorker.ready)) || (await serviceWorker.register("service-worker.js"));
  if (!registration.active) await reaches(registration.installing ?? registration.waiting, "activated");
  else if (registration.waiting) await upgrade(registration);
  if (!serviceWorker.controller) {
    registration.active.postMessage("claim");
    await new Promise((resolve) => serviceWorker.addEventListener("controllerchange", resolve));
  }
  const announce = () => registration.installing && reaches(registration.installing, "installed").then(() => (byId("upgrade").hidden = false), () => {});
  registration.addEventListener("updatefound", announce);
  announce();
  byId("upgrade").querySelector("button").onclick = () => upgrade(registration);
  // An app on the home screen may not be loaded afresh for weeks.
  document.addEventListener("visibilitychange", () => document.hidden || registration.update().catch(() => {}));
}

async function startPython() {
  await install();
  if (document.body.dataset.state !== "starting") return new Promise(() => {});
  progress("python");
  worker = new Worker("worker.js", { type: "module" });
  worker.postMessage({ start: { mount: MOUNT, language: document.documentElement.lang } });
  const { empty } = await new Promise((resolve) => {
    worker.onerror = ({ message }) => fail(message ?? "");
    worker.onmessage = ({ data }) => (data.stage === "failed" ? fail(data.why) : data.stage === "ready" ? resolve(data) : progress(data.stage));
  });
  document.body.dataset.ready = "";
  if (!empty) return openPage(wanted ?? "/");
  byId("lost").hidden = !kept().sheet;
  kept({ sheet: undefined });
  byId("last-sheet").replaceChildren();
  byId("welcome").hidden = false;
  progress(null);
}

// One tab at a time has the campaign. The lock is held for as long as the tab lives, or until another takes it.
function run(steal) {
  navigator.locks
    .request(KEPT, steal ? { steal } : { ifAvailable: true }, (lock) => {
      if (!lock) return show("elsewhere");
      show("starting");
      showLastSheet();
      progress("python");
      started = startPython();
      started.catch((error) => fail(String(error)));
      return new Promise(() => {});
    })
    .catch((error) => (error.name === "AbortError" ? show("elsewhere") : fail(String(error))));
}

window.addEventListener("beforeinstallprompt", (offered) => {
  offered.preventDefault();
  Object.assign(byId("install"), { hidden: false, onclick: () => offered.prompt() });
});

speak(kept().language ?? (navigator.languages.find((each) => /^(en|ru)\b/.test(each))?.slice(0, 2) || "en"));
byId("address").textContent = ROOT;
if (isAble()) {
  navigator.serviceWorker.onmessage = async ({ data, ports: [port] }) => {
    if (data.fetched && !worker) progress("download", data.fetched);
    if (data.asked) port.postMessage(worker ? await answered(data.asked) : null);
  };
  byId("take-over").onclick = () => run(true);
  byId("again").onclick = () => location.reload();
  run(false);
} else show("unable");
