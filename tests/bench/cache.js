// Generated workloads stay on disk until the code that makes them changes.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";

import { reseed } from "./scenes/random.js";

function generatorDigest() {
  const hash = createHash("sha256");
  for (const path of ["growth/", "scenes/", "workloads/"]) {
    const folder = new URL(path, import.meta.url);
    for (const file of readdirSync(folder).sort()) hash.update(readFileSync(new URL(file, folder)));
  }
  return hash.digest("hex").slice(0, 16);
}

/** Makes `folder` the working folder, calling `generate` there unless its files are current. */
export function enterWorkload(folder, generate) {
  const stamp = `${folder}/generated-${generatorDigest()}`;
  const current = existsSync(stamp);
  if (!current) rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  process.chdir(folder);
  if (current) return;

  reseed();
  generate();
  writeFileSync(stamp, "");
  // Otherwise the first contenders would share the disk with the inputs' write-back.
  execFileSync("sync", ["--file-system", stamp]);
}
