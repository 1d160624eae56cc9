// The Khronos glTF validator's verdict on a file and its resources.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";

import validator from "gltf-validator";

const WARNING = 1;

/** The errors and warnings of a scene, each as `{ code, pointer, message }`. */
export async function problemsIn(path) {
  const read = (file) => new Uint8Array(readFileSync(file));
  const report = await validator.validateBytes(read(path), {
    format: path.endsWith(".gltf") ? "gltf" : "glb",
    maxIssues: 0,
    externalResourceFunction: async (uri) => read(join(dirname(path), decodeURIComponent(uri))),
  });
  return report.issues.messages.filter(({ severity }) => severity <= WARNING);
}

const problemsByInput = new Map();

/** Problems are matched by code and count, since a change of container may move their pointers. */
export async function assertNoNewProblems(input, output) {
  if (!problemsByInput.has(input)) problemsByInput.set(input, await problemsIn(input));
  const before = problemsByInput.get(input);
  const after = await problemsIn(output);
  const count = (problems, code) => problems.filter((problem) => problem.code === code).length;
  assert.deepEqual(
    after.filter(({ code }) => count(after, code) > count(before, code)),
    [],
  );
}
