// Reads a GLB by ranges, so that files of several gigabytes can be checked.

import { createHash } from "node:crypto";
import { closeSync, openSync, readSync, statSync } from "node:fs";

const jsonStart = 20;
const chunkHeaderBytes = 8;
const blockBytes = 1 << 24;

export class Glb {
  #path;
  #json;
  #binaryStart;

  constructor(path) {
    this.#path = path;
    const header = this.#read(0, jsonStart);
    const [fileLength, jsonLength] = [header.readUInt32LE(8), header.readUInt32LE(12)];
    if (fileLength !== statSync(path).size) throw new Error(`${path} misstates its length`);
    this.text = this.#read(jsonStart, jsonLength).toString().trimEnd();
    this.#binaryStart = jsonStart + jsonLength + chunkHeaderBytes;
  }

  get json() {
    return (this.#json ??= JSON.parse(this.text));
  }

  /** The values of a tightly packed accessor of floats, widened to doubles. */
  floats(accessorIndex) {
    const { bufferView, byteOffset = 0, count, type } = this.json.accessors[accessorIndex];
    const viewStart = this.#binaryStart + (this.json.bufferViews[bufferView].byteOffset ?? 0);
    const width = { SCALAR: 1, VEC3: 3, VEC4: 4 }[type];
    const { buffer } = this.#read(viewStart + byteOffset, 4 * width * count);
    return Float64Array.from(new Float32Array(buffer));
  }

  binaryDigest() {
    const hash = createHash("sha1");
    const end = statSync(this.#path).size;
    for (let start = this.#binaryStart; start < end; start += blockBytes) {
      hash.update(this.#read(start, Math.min(blockBytes, end - start)));
    }
    return hash.digest("hex");
  }

  #read(start, byteLength) {
    const bytes = Buffer.alloc(byteLength);
    const file = openSync(this.#path, "r");
    readSync(file, bytes, 0, byteLength, start);
    closeSync(file);
    return bytes;
  }
}
