// Runs Python, and answers the pages' requests one at a time. No answer leaves before its changes are stored.
import { loadPyodide } from "./pyodide/pyodide.mjs";
import { fetchPacked, unpack } from "./pack.js";
import { Store } from "./store.js";

const FOLDER = "/data";
const READS_BACKUPS = /\/(backups|salvage)\b/;
let [python, store, device] = [];

async function start({ mount, language }) {
  const opening = Store.open(mount).then((opened) => (store = opened).stored());
  const env = { KEELBOOK_CONFIG: `${FOLDER}/settings`, KEELBOOK_LANG: language };
  const indexURL = new URL("pyodide/", location).href; // Its own guess fails on a bracket in the address.
  const load = (library) => loadPyodide({ env, indexURL, stdLibURL: URL.createObjectURL(new Blob([library])) });
  const loading = fetchPacked("python.bin").then(load);
  const [loaded, pack, files] = await Promise.all([loading, fetchPacked("keelbook.bin"), opening]);
  python = loaded;
  postMessage({ stage: "program" });
  unpack(python.FS, pack);
  store.fill(python.FS, FOLDER, files);
  // Next to nothing that starting makes is garbage, so it is never searched for any.
  python.runPython("import gc, sys; gc.disable(); sys.path.insert(0, '/app')");
  const { Answering } = python.pyimport("keelbook.serve.browser.answering");
  postMessage({ stage: "campaign" });
  device = Answering(FOLDER, mount, language);
  python.runPython("gc.freeze(); gc.set_threshold(50_000); gc.enable()");
  postMessage({ stage: "ready", empty: device.is_empty() });
}

function plain(answer) {
  const reply = answer.toJs({ dict_converter: Object.fromEntries, create_pyproxies: false });
  answer.destroy();
  return reply;
}

async function answer({ method, address, type, body }) {
  if (READS_BACKUPS.test(address)) await store.fetchBackups();
  const reply = plain(device.answer(method, address, type, body && new Uint8Array(body)));
  try {
    reply.stored = await store.save();
  } catch (error) {
    // What is in memory goes back to what is stored, so that no later page shows the lost entry.
    device.close();
    store.fill(python.FS, FOLDER, await store.stored());
    return plain(device.not_stored(address, error.name === "QuotaExceededError"));
  }
  store.dropBackups();
  return reply;
}

async function handle({ data, ports: [port] }) {
  if (data.start) return start(data.start);
  const reply = await answer(data);
  port.postMessage({ ...reply, heap: python._module.HEAPU8.length }, [reply.body.buffer]);
}

// After a failure the queue stays rejected: memory and storage may differ, so nothing more is answered.
let queue = Promise.resolve();
onmessage = (event) => {
  queue = queue.then(() => handle(event));
  queue.catch((error) => postMessage({ stage: "failed", why: String(error) }));
};
