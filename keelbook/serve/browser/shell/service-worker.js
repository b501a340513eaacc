// Serves the site's files from its cache, and passes every other request of the pages to the tab that runs Python.
// The build puts `BUILD` in front: its version, and each file's path, size, type and hash.
"use strict";

const ROOT = new URL("./", location).href;
const APP = `${ROOT}app/`;
const FAMILY = `keelbook ${ROOT} `;
const CACHE = FAMILY + BUILD.version;

const tabs = async () =>
  (await clients.matchAll({ includeUncontrolled: true })).filter(
    ({ url, frameType }) => frameType !== "nested" && url.startsWith(ROOT) && !url.startsWith(APP),
  );

// A version is kept whole or not at all. The hashes refuse a host's mix of old and new files.
async function keepEverything() {
  const [cache, files] = [await caches.open(CACHE), Object.entries(BUILD.files)];
  const total = files.reduce((sum, [, { size }]) => sum + size, 0);
  let done = 0;
  await Promise.all(
    files.map(async ([path, { size, type, integrity }]) => {
      const reply = await fetch(ROOT + path, { cache: "no-cache", integrity });
      if (!reply.ok) throw new Error(`${path}: ${reply.status}`);
      // Some hosts do not know the type of a module or of WebAssembly.
      await cache.put(ROOT + path, new Response(await reply.blob(), { headers: { "Content-Type": type } }));
      done += size;
      for (const tab of await tabs()) tab.postMessage({ fetched: done / total });
    }),
  );
}

async function takeOver() {
  const old = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await clients.claim();
}

self.addEventListener("install", (event) => event.waitUntil(keepEverything()));
self.addEventListener("activate", (event) => event.waitUntil(takeOver()));
self.addEventListener("message", (event) => event.waitUntil(event.data === "upgrade" ? skipWaiting() : clients.claim()));

// Only the tab that holds the lock answers.
async function askPython(request) {
  const body = request.method === "POST" ? await request.arrayBuffer() : undefined;
  const asked = { method: request.method, address: request.url.slice(APP.length - 1), body };
  Object.assign(asked, { type: request.headers.get("Content-Type") ?? "", navigates: request.mode === "navigate" });
  const reply = await Promise.any(
    (await tabs()).map(
      (tab) =>
        new Promise((resolve, reject) => {
          const { port1, port2 } = new MessageChannel();
          port1.onmessage = ({ data }) => (data ? resolve(data) : reject());
          tab.postMessage({ asked }, [port2]);
        }),
    ),
  );
  if (reply.location) return Response.redirect(new URL(reply.location, request.url), reply.status);
  return new Response(reply.body?.length ? reply.body : null, reply);
}

async function fromCache(path) {
  return (await caches.match(ROOT + path, { cacheName: CACHE })) ?? fetch(ROOT + path);
}

self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (!request.url.startsWith(ROOT)) return;
  const path = request.url.slice(ROOT.length).replace(/[?#].*/s, "").replace(/^index\.html$/, "");
  if (path in BUILD.files) event.respondWith(fromCache(path));
  else if (!request.url.startsWith(APP)) return;
  // A page that is opened by itself has no Python beside it.
  else if (request.destination === "document") event.respondWith(Response.redirect(`${ROOT}#/${request.url.slice(APP.length)}`, 303));
  else event.respondWith(askPython(request));
});
