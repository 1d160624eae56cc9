// The one binary buffer of a sample, with its views and accessors.

import { range } from "./math.js";

const UNSIGNED_SHORT = 5123;
const FLOAT = 5126;
const ARRAY_BUFFER = 34962;
const ELEMENT_ARRAY_BUFFER = 34963;

/**
 * Drops the digits that depend on the platform's `Math.sin`, and the sign of zero.
 * @type {(value: number) => number}
 */
export const rounded = (value) => Number(value.toFixed(7)) + 0;

/** @type {(bytes: Uint8Array, filler?: number) => Buffer} */
export const padToFourBytes = (bytes, filler = 0) =>
  Buffer.concat([bytes, Buffer.alloc(-bytes.length & 3, filler)]);

/** Each `add` method returns the index of a new accessor. */
export class BufferBuilder {
  /** @type {object[]} */
  accessors = [];
  /** @type {object[]} */
  views = [];
  bytes = Buffer.alloc(0);

  /** @param {number[]} indices */
  addIndices(indices) {
    return this.#add(Uint16Array.from(indices), ELEMENT_ARRAY_BUFFER, {
      componentType: UNSIGNED_SHORT,
      type: "SCALAR",
      count: indices.length,
    });
  }

  /** @param {number[][]} rows */
  addJoints(rows) {
    return this.#add(Uint16Array.from(rows.flat()), ARRAY_BUFFER, {
      componentType: UNSIGNED_SHORT,
      type: "VEC4",
      count: rows.length,
    });
  }

  /** @param {number[][]} rows */
  addVertices(rows) {
    return this.addFloats(rows, ARRAY_BUFFER);
  }

  /**
   * @param {number[][]} rows
   * @param {number} [target]
   */
  addFloats(rows, target) {
    const width = rows[0].length;
    const columns = range(width).map((column) => rows.map((row) => rounded(row[column])));
    return this.#add(Float32Array.from(rows.flat(), rounded), target, {
      componentType: FLOAT,
      type: { 1: "SCALAR", 16: "MAT4" }[width] ?? `VEC${width}`,
      count: rows.length,
      min: columns.map((column) => Math.min(...column)),
      max: columns.map((column) => Math.max(...column)),
    });
  }

  /**
   * @param {Uint16Array | Float32Array} values
   * @param {number | undefined} target
   * @param {object} accessor
   */
  #add(values, target, accessor) {
    const view = {
      buffer: 0,
      byteOffset: this.bytes.length,
      byteLength: values.byteLength,
      target,
    };
    this.bytes = Buffer.concat([this.bytes, padToFourBytes(new Uint8Array(values.buffer))]);
    return this.accessors.push({ bufferView: this.views.push(view) - 1, ...accessor }) - 1;
  }
}
