// Packs a document into files. Both functions return the bytes of each file by its name.

import { padToFourBytes, rounded } from "./buffer.js";

/** @import { Document } from "./encode.js" */

const GLB_VERSION = 2;
const GLB_HEADER_BYTES = 12;
const SPACE = 0x20;

/** @type {(json: object, indent?: number) => string} */
const stringify = (json, indent) =>
  JSON.stringify(json, (_, value) => (typeof value === "number" ? rounded(value) : value), indent);

/** @type {(value: number) => Buffer} */
function uint32(value) {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32LE(value);
  return bytes;
}

/** @type {(type: string, data: Buffer) => Buffer} */
const chunk = (type, data) => Buffer.concat([uint32(data.length), Buffer.from(type), data]);

/** @type {(stem: string, document: Document) => Record<string, Buffer>} */
export function packGlb(stem, { json, binary }) {
  const text = stringify({ ...json, buffers: [{ byteLength: binary.length }] });
  const chunks = Buffer.concat([
    chunk("JSON", padToFourBytes(Buffer.from(text), SPACE)),
    chunk("BIN\0", binary),
  ]);
  const header = [
    Buffer.from("glTF"),
    uint32(GLB_VERSION),
    uint32(GLB_HEADER_BYTES + chunks.length),
  ];
  return { [`${stem}.glb`]: Buffer.concat([...header, chunks]) };
}

/** @type {(stem: string, document: Document) => Record<string, Buffer>} */
export function packGltf(stem, { json, binary }) {
  const uri = `${stem}.bin`;
  const text = stringify({ ...json, buffers: [{ uri, byteLength: binary.length }] }, 2);
  return { [`${stem}.gltf`]: Buffer.from(`${text}\n`), [uri]: binary };
}
