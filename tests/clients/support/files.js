// Where the tests find their inputs and put their outputs.

import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
export const SAMPLES = join(ROOT, "samples");
export const RULES = join(ROOT, "rules");
export const CORPUS = resolve(process.env.GLTFAIM_SHARED || join(ROOT, "../shared"), "corpus");

/** The paths of the scenes below a folder, relative to it. */
export const scenesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((path) => /\.(gltf|glb|vrm)$/.test(path))
    .sort();

export const recipeFiles = () => readdirSync(RULES).filter((name) => name.endsWith(".yaml"));

/** A test that reads the corpus. Without one it is skipped, except in CI, where it fails. */
export function corpusTest(name, body) {
  const missing = `no corpus at ${CORPUS}; set GLTFAIM_SHARED`;
  if (existsSync(CORPUS)) test(name, body);
  else if (process.env.CI === "true") test(name, () => Promise.reject(new Error(missing)));
  else test(name, { skip: missing }, body);
}

/** An empty folder that lasts as long as the test `t`. */
export function scratchFolder(t) {
  const folder = mkdtempSync(join(tmpdir(), "gltfaim-"));
  t.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** The JSON of a scene in either container. */
export function readSceneJson(path) {
  const JSON_LENGTH_AT = 12;
  const JSON_AT = 20;
  const bytes = readFileSync(path);
  if (path.endsWith(".gltf")) return JSON.parse(bytes);
  return JSON.parse(bytes.subarray(JSON_AT, JSON_AT + bytes.readUInt32LE(JSON_LENGTH_AT)));
}

/** Returns the bytes of a GLB with other JSON. */
export function withJson(glb, json) {
  const text = Buffer.from(JSON.stringify(json));
  const padding = Buffer.alloc(-text.length & 3, " ");
  const rest = glb.subarray(20 + glb.readUInt32LE(12));
  const bytes = Buffer.concat([glb.subarray(0, 20), text, padding, rest]);
  bytes.writeUInt32LE(bytes.length, 8);
  bytes.writeUInt32LE(text.length + padding.length, 12);
  return bytes;
}
