// The programs that are timed.

import { resolve } from "node:path";
import { fileURLToPath } from "node:url";

import { PACKAGE } from "../npm/support/package.js";
import { assertSameScene } from "./checks/lossless.js";
import { inputFile, outputFile, rulesFile } from "./files.js";

/**
 * @typedef {object} Contender
 * @property {string} name
 * @property {string[]} command
 * @property {boolean} [peer]
 * @property {(size: number) => Record<string, number | boolean> | void} check
 *   Throws if the output is wrong. Returns further rows for the table.
 */

const nearby = (path) => fileURLToPath(new URL(path, import.meta.url));

export const buildFolder = nearby("../../build");

const program = resolve(process.env.GLTFAIM || `${buildFolder}/bin/gltfaim`);
const tinygltfCopy = resolve(process.env.TINYGLTF_COPY || `${buildFolder}/bin/tinygltf_copy`);

export function gltfaim(check, args = [inputFile, "-r", rulesFile, "-o", outputFile]) {
  return { name: "gltfaim", command: [program, "apply", ...args], check };
}

/** The npm package's command, on the same job. */
export function npmPackage(check) {
  const [, ...words] = gltfaim(check).command;
  const command = [process.execPath, `${PACKAGE}/dist/bin.js`, ...words];
  return { name: "npm", command, peer: true, check };
}

/** A glTF-Transform + three.js script from peers/ that does the same job. */
export function script(file, check) {
  const command = [process.execPath, nearby(`peers/${file}`), inputFile, outputFile];
  return { name: "script", command, peer: true, check };
}

/** A peer that turns nothing: it only has to carry the scene from input to output. */
function copier(name, command) {
  return { name, command, peer: true, check: () => assertSameScene(inputFile, outputFile) };
}

const gltfpackArgs = ["-kn", "-ke", "-noq", "-i", inputFile, "-o", outputFile];
export const gltfpack = copier("gltfpack", ["gltfpack", ...gltfpackArgs]);
export const tinygltf = copier("tinygltf", [tinygltfCopy, inputFile, outputFile]);
export const cp = copier("cp", ["cp", inputFile, outputFile]);
