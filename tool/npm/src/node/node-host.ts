import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";

import { codeOf, FileKind, type Host, type Reader, refuse, type Status } from "../host.js";
import { readSome, writeAll } from "./descriptors.js";
import { isWindows, paths } from "./paths.js";
import { openTempFile } from "./temp-file.js";

/** What the command's thread tells the main one. */
export type Notice = { tempFile: string } | { stream: number; bytes: Uint8Array };

function kindOf(entry: fs.Dirent | fs.BigIntStats): FileKind {
  if (entry.isFile()) return FileKind.regular;
  if (entry.isDirectory()) return FileKind.folder;
  return entry.isSymbolicLink() ? FileKind.symlink : FileKind.other;
}

const statusOf = (stats: fs.BigIntStats): Status => ({
  kind: kindOf(stats),
  size: stats.size,
  device: stats.dev,
  inode: stats.ino,
});

function existingRealPath(name: string): string | undefined {
  try {
    return fs.realpathSync.native(name);
  } catch (error) {
    if (codeOf(error) === "ENOENT" || codeOf(error) === "ENOTDIR") return undefined;
    if (isWindows) return fs.realpathSync(name); // Some virtual drives lack the native call.
    throw error;
  }
}

function realPath(name: string): string {
  const real = existingRealPath(name);
  if (real !== undefined) return real;
  if (path.dirname(name) === name) refuse("ENOENT");
  // Joining shortens "missing/../link" as text, which may uncover a symlink.
  const whole = path.join(realPath(path.dirname(name)), path.basename(name));
  return existingRealPath(whole) ?? whole;
}

/** Loading `tty` takes a while, and only a device can be a terminal. */
function isTerminal(stream: number): boolean {
  if (!isWindows && !fs.fstatSync(stream).isCharacterDevice()) return false;
  const tty: typeof import("node:tty") = createRequire(import.meta.url)("node:tty");
  return tty.isatty(stream);
}

/** The host of the command: real files and the process's own streams. */
export class NodeHost implements Host {
  readonly environment = process.env;
  readonly #descriptors = new Map<Reader, number>();
  readonly #consoles = isWindows ? [1, 2].filter(isTerminal) : [];

  constructor(private readonly notify: (notice: Notice) => void) {}

  isTerminal = isTerminal;
  pathFrom = paths.fromUser;
  isAbsolute = paths.isAbsolute;

  print(stream: number, bytes: Uint8Array): void {
    // A Windows console shows UTF-8 and colours only through the main thread's streams.
    if (this.#consoles.includes(stream)) this.notify({ stream, bytes: bytes.slice() });
    else writeAll(stream, bytes);
  }

  realPath(name: string): string {
    return paths.fromSystem(realPath(paths.toSystem(name)));
  }

  status(name: string, follows: boolean): Status | undefined {
    const look = follows ? fs.statSync : fs.lstatSync;
    const stats = look(paths.toSystem(name), { bigint: true, throwIfNoEntry: false });
    return stats && statusOf(stats);
  }

  listFolder(name: string) {
    const entries = fs.readdirSync(paths.toSystem(name), { withFileTypes: true });
    return entries.map((entry) => ({ name: entry.name, kind: kindOf(entry) }));
  }

  open(name: string, waits: boolean): Reader {
    const flags = fs.constants.O_RDONLY | (waits || isWindows ? 0 : fs.constants.O_NONBLOCK);
    const descriptor = fs.openSync(paths.toSystem(name), flags);
    const file = () => this.#descriptors.get(reader) ?? refuse("EBADF");
    const reader: Reader = {
      status: () => statusOf(fs.fstatSync(file(), { bigint: true })),
      read: (into, offset) => readSome(file(), into, offset),
      close: () => {
        if (this.#descriptors.delete(reader)) fs.closeSync(descriptor);
      },
    };
    this.#descriptors.set(reader, descriptor);
    return reader;
  }

  openStandardInput(): Reader {
    return {
      status: () => statusOf(fs.fstatSync(0, { bigint: true })),
      read: (into, offset) => readSome(0, into, offset),
      close() {},
    };
  }

  openTempFile(destination: string) {
    return openTempFile(paths.toSystem(destination), {
      announce: (tempFile) => this.notify({ tempFile }),
      release: (name) => this.#closeReadersOf(name),
    });
  }

  append(name: string, bytes: Uint8Array): void {
    const descriptor = fs.openSync(paths.toSystem(name), "a");
    try {
      writeAll(descriptor, bytes);
    } finally {
      fs.closeSync(descriptor);
    }
  }

  #closeReadersOf(name: string): void {
    const file = fs.statSync(name, { bigint: true, throwIfNoEntry: false });
    for (const reader of this.#descriptors.keys()) {
      if (reader.status().inode === file?.ino) reader.close();
    }
  }
}
