// Writes GLB files without any of the libraries that are being timed.

import { appendFileSync, writeFileSync } from "node:fs";

const componentTypes = { Uint32Array: 5125, Float32Array: 5126 };
const componentCounts = { SCALAR: 1, VEC3: 3, VEC4: 4 };

const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
const chunkHeader = (type, byteLength) => Buffer.concat([words(byteLength), Buffer.from(type)]);

function bounds(values, width) {
  const min = Array(width).fill(Infinity);
  const max = Array(width).fill(-Infinity);
  for (let i = 0; i < values.length; i++) {
    min[i % width] = Math.min(min[i % width], values[i]);
    max[i % width] = Math.max(max[i % width], values[i]);
  }
  return { min, max };
}

export class SceneBuilder {
  /** @type {Record<string, any>} */
  json = { asset: { version: "2.0" }, scene: 0, scenes: [{ nodes: [] }] };
  #arrays = [];
  #byteLength = 0;

  /** Appends to one of the document's arrays, and returns the new index. */
  add(collection, item) {
    return (this.json[collection] ??= []).push(item) - 1;
  }

  /** Adds a child of the node of index `parent`, or else a root. */
  addNode(node, parent) {
    const index = this.add("nodes", node);
    if (parent === undefined) this.json.scenes[0].nodes.push(index);
    else (this.json.nodes[parent].children ??= []).push(index);
    return index;
  }

  addAccessor(type, values) {
    const { byteLength } = values;
    const view = { buffer: 0, byteOffset: this.#byteLength, byteLength };
    this.#arrays.push(values);
    this.#byteLength += byteLength;
    return this.add("accessors", {
      bufferView: this.add("bufferViews", view),
      componentType: componentTypes[values.constructor.name],
      type,
      count: values.length / componentCounts[type],
      ...bounds(values, componentCounts[type]),
    });
  }

  addMesh({ positions, indices }) {
    const attributes = { POSITION: this.addAccessor("VEC3", positions) };
    const primitive = { attributes, indices: this.addAccessor("SCALAR", indices) };
    return this.add("meshes", { primitives: [primitive] });
  }

  /** `spell` turns the document into JSON text. */
  write(path, spell = JSON.stringify) {
    const hasBinary = this.#byteLength > 0;
    const buffers = hasBinary ? [{ byteLength: this.#byteLength }] : undefined;
    const text = spell({ ...this.json, buffers });
    const json = Buffer.alloc(4 * Math.ceil(Buffer.byteLength(text) / 4), " ");
    json.write(text);
    const chunks = [chunkHeader("JSON", json.length), json];
    if (hasBinary) chunks.push(chunkHeader("BIN\0", this.#byteLength));
    const fileLength = chunks.reduce((sum, { length }) => sum + length, 12 + this.#byteLength);
    writeFileSync(path, Buffer.concat([Buffer.from("glTF"), words(2, fileLength), ...chunks]));
    for (const values of this.#arrays) appendFileSync(path, values);
  }
}
