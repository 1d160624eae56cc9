import fs from "node:fs";
import path from "node:path";

import { codeOf, refuse, type TempFile } from "../host.js";
import { sleep, writeAll } from "./descriptors.js";
import { isWindows } from "./paths.js";

export interface TempFileHooks {
  /** It is told the file's name before the file exists, so that an interrupt can remove it. */
  announce(name: string): void;
  /** Closes the module's own readers of a file, as Windows replaces none that is open. */
  release(destination: string): void;
}

/** Tries something whose failure is harmless, or will be reported by the next step. */
function attempt(step: () => void): void {
  try {
    step();
  } catch (error) {
    if (codeOf(error) === undefined) throw error;
  }
}

/** Node's own recursive `mkdir` never returns on some read-only file systems. */
function makeFolders(folder: string): void {
  if (fs.existsSync(folder) || path.dirname(folder) === folder) return;
  makeFolders(path.dirname(folder));
  attempt(() => fs.mkdirSync(folder));
}

/** On Windows, virus scanners and indexers hold a new file for a moment. */
function rename(from: string, to: string): void {
  for (let wait = 10; ; wait *= 2) {
    try {
      return fs.renameSync(from, to);
    } catch (error) {
      const isHeld = isWindows && ["EPERM", "EACCES", "EBUSY"].includes(codeOf(error) ?? "");
      if (!isHeld || wait > 1000) throw error;
      sleep(wait);
    }
  }
}

export function openTempFile(destination: string, hooks: TempFileHooks): TempFile {
  const folder = path.dirname(destination);
  // Joining would shorten "link/.." as text.
  const name = `${folder}${folder.endsWith(path.sep) ? "" : path.sep}.gltfaim-${process.pid}-${Math.random().toString(36).slice(2)}`;
  makeFolders(folder);
  hooks.announce(name);
  let descriptor: number | undefined = fs.openSync(name, "wx");
  const file = () => descriptor ?? refuse("EBADF");

  /** Network file systems report a full disk only now. */
  function finish(): void {
    const open = descriptor;
    descriptor = undefined;
    if (open !== undefined) fs.closeSync(open);
  }

  function replace(): void {
    finish();
    if (isWindows) hooks.release(destination);
    rename(name, destination);
  }

  return {
    inherit() {
      const old = fs.statSync(destination, { throwIfNoEntry: false });
      if (!old || isWindows) return;
      attempt(() => fs.fchownSync(file(), old.uid, old.gid)); // Only root may; that is fine.
      attempt(() => fs.fchmodSync(file(), old.mode & 0o7777));
    },
    write: (bytes) => writeAll(file(), bytes),
    sync: () => fs.fsyncSync(file()),
    create() {
      finish();
      try {
        fs.linkSync(name, destination);
      } catch (error) {
        if (codeOf(error) === "EEXIST" || fs.existsSync(destination)) return false;
        replace(); // The file can still be moved where there are no hard links.
      }
      return true;
    },
    replace,
    close() {
      attempt(finish);
      attempt(() => fs.unlinkSync(name));
    },
  };
}
