import fs from "node:fs";

import { codeOf } from "../host.js";

export function sleep(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}

/** Waits for a pipe that another process has made non-blocking. */
function blocking(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if (codeOf(error) !== "EAGAIN") throw error;
      sleep(1);
    }
  }
}

export function readSome(descriptor: number, into: Uint8Array, offset: number | null): number {
  try {
    return blocking(() => fs.readSync(descriptor, into, 0, into.length, offset));
  } catch (error) {
    if (codeOf(error) === "EOF") return 0; // This is how a pipe ends on Windows.
    throw error;
  }
}

export function writeAll(descriptor: number, bytes: Uint8Array): void {
  for (let done = 0; done < bytes.length;) {
    done += blocking(() => fs.writeSync(descriptor, bytes, done));
  }
}
