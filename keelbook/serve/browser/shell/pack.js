// The program's files as one download: a line of JSON with their paths and sizes, and then their bytes, gzipped.
// The files then share that one array, and Python has nothing to unpack.

export async function fetchPacked(address) {
  const reply = await fetch(address);
  if (!reply.ok) throw new Error(`${address}: ${reply.status}`);
  return new Uint8Array(await new Response(reply.body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
}

export function unpack(FS, pack) {
  let start = pack.indexOf(10) + 1;
  for (const [path, size] of JSON.parse(new TextDecoder().decode(pack.subarray(0, start)))) {
    if (size === null) FS.mkdir(path);
    else FS.createDataFile(path, null, pack.subarray(start, (start += size)), true, true, true);
  }
}
