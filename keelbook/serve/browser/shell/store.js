// Keeps a folder of Python's in-memory file system in IndexedDB.
// All that one request changed is stored in one transaction, so a killed tab leaves all of it or none.
// Backups are many and seldom read, so they lie in memory as empty files until a page needs them.

const TABLES = ["times", "contents", "saves"];
const isBackup = (path) => path.includes(".backups/");

function outcome(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onerror = request.onabort = ({ target }) => reject(target.error ?? new Error("The storage gave up."));
  });
}

export class Store {
  static async open(mount) {
    const opening = indexedDB.open(`keelbook ${mount}`, 1);
    opening.onupgradeneeded = () => {
      for (const each of TABLES) opening.result.createObjectStore(each);
    };
    return Object.assign(new Store(), { database: await outcome(opening) });
  }

  // The files, with bytes for those that are `wanted`, and the number of saves so far.
  async read(wanted) {
    const reading = this.database.transaction(TABLES);
    const [times, contents, saves] = TABLES.map((each) => reading.objectStore(each));
    const [paths, stamps, count] = await Promise.all([times.getAllKeys(), times.getAll(), saves.get("count")].map(outcome));
    const bytes = await Promise.all(paths.map((path) => (wanted(path) ? outcome(contents.get(path)) : null)));
    return { files: paths.map((path, n) => ({ path, time: stamps[n], bytes: bytes[n] })), count: count ?? 0 };
  }

  stored() {
    return this.read((path) => !isBackup(path));
  }

  // Makes the folder hold the files from `stored`, and nothing else.
  fill(FS, folder, { files, count }) {
    Object.assign(this, { FS, folder, count, known: new Map() });
    FS.mkdirTree(folder);
    for (const path of this.paths()) FS.unlink(path);
    files.forEach((file) => this.place(file));
  }

  place({ path, time, bytes }) {
    this.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    this.FS.writeFile(path, new Uint8Array(bytes ?? 0));
    this.FS.utime(path, time, time);
    this.known.set(path, this.signature(path));
  }

  async fetchBackups() {
    (await this.read(isBackup)).files.filter(({ bytes }) => bytes).forEach((file) => this.place(file));
  }

  dropBackups() {
    for (const path of [...this.known.keys()].filter(isBackup)) {
      const { size, mtime } = this.FS.stat(path);
      if (size) this.place({ path, time: mtime.getTime(), bytes: null });
    }
  }

  *paths(folder = this.folder) {
    for (const name of this.FS.readdir(folder).filter((each) => each !== "." && each !== "..")) {
      const path = `${folder}/${name}`;
      if (this.FS.isDir(this.FS.stat(path).mode)) yield* this.paths(path);
      else yield path;
    }
  }

  // A browser may blur its clock, so the time is not enough. SQLite counts every commit in a file's header,
  // and any other file is replaced whole, which gives it a new number.
  signature(path) {
    const { ino, size, mtime } = this.FS.stat(path);
    const [stream, header] = [this.FS.open(path, "r"), new Uint8Array(28)];
    this.FS.read(stream, header, 0, header.length, 0);
    this.FS.close(stream);
    return `${ino} ${size} ${mtime.getTime()} ${header.subarray(24)}`;
  }

  // Resolves once the changes are on the disk, to whether there were any.
  async save() {
    const now = new Map([...this.paths()].map((path) => [path, this.signature(path)]));
    const changed = [...now.keys()].filter((path) => now.get(path) !== this.known.get(path));
    const gone = [...this.known.keys()].filter((path) => !now.has(path));
    if (!changed.length && !gone.length) return false;
    const saving = this.database.transaction(TABLES, "readwrite", { durability: "strict" });
    const [[times, contents, saves], done] = [TABLES.map((each) => saving.objectStore(each)), outcome(saving)];
    try {
      // A tab that was frozen may wake up before it learns that it has lost the lock.
      if (((await outcome(saves.get("count"))) ?? 0) !== this.count) throw new Error("Another tab has saved since.");
      saves.put(this.count + 1, "count");
      for (const path of gone) for (const each of [times, contents]) each.delete(path);
      for (const path of changed) {
        times.put(this.FS.stat(path).mtime.getTime(), path);
        contents.put(this.FS.readFile(path).buffer, path);
      }
    } catch (error) {
      done.catch(() => {});
      saving.abort();
      throw error;
    }
    await done;
    Object.assign(this, { known: now, count: this.count + 1 });
    return true;
  }
}
