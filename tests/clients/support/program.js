// Runs the program under test.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { join, resolve } from "node:path";

import { ROOT, RULES } from "./files.js";

export const PROGRAM = resolve(process.env.GLTFAIM || join(ROOT, "build/bin/gltfaim"));
const TIMEOUT_MS = 120_000;

/** Returns the standard output of a run, which must succeed. */
export function gltfaim(...args) {
  const run = spawnSync(PROGRAM, args, { encoding: "utf8", timeout: TIMEOUT_MS });
  assert.ifError(run.error);
  const command = ["gltfaim", ...args].join(" ");
  assert.equal(run.status, 0, `${command} ended with ${run.signal ?? run.status}\n${run.stderr}`);
  return run.stdout;
}

/** Spells one rule as command-line flags. */
export const flagsFor = (rule) =>
  Object.entries(rule).map(
    ([key, value]) => `--${key}=${typeof value === "string" ? value : JSON.stringify(value)}`,
  );

/** Applies one rule, and returns `output`. */
export function applyRule(rule, input, output) {
  gltfaim("apply", input, ...flagsFor(rule), "-o", output);
  return output;
}

/** Applies a file of rules/, which must give no warning, and returns `output`. */
export function applyRecipe(recipe, input, output) {
  gltfaim("apply", input, "-r", join(RULES, recipe), "--strict", "-o", output);
  return output;
}
