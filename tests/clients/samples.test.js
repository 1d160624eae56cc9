// The committed samples are valid, and are what samples/make.js makes.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";

import { NodeIO } from "@gltf-transform/core";
import { ALL_EXTENSIONS } from "@gltf-transform/extensions";

import { readSceneJson, SAMPLES, scenesIn, scratchFolder } from "./support/files.js";
import { assertAtMost } from "./support/measure.js";
import { problemsIn } from "./support/validator.js";

/** Allows for the last digit, in which `Math.sin` differs between versions of Node.js. */
const ROUNDING = 2e-6;

function assertNearlyEqual(actual, expected, where) {
  if (typeof expected === "number") {
    assertAtMost(Math.abs(actual - expected), ROUNDING, where);
  } else if (typeof expected === "object") {
    assert.deepEqual(Object.keys(actual), Object.keys(expected), `members of ${where}`);
    for (const key in expected) assertNearlyEqual(actual[key], expected[key], `${where}/${key}`);
  } else {
    assert.equal(actual, expected, where);
  }
}

async function contentsOf(path) {
  const document = await new NodeIO().registerExtensions(ALL_EXTENSIONS).read(path);
  const accessors = document.getRoot().listAccessors();
  return { json: readSceneJson(path), data: accessors.map((accessor) => accessor.getArray()) };
}

test("the committed samples are what `npm run samples` makes", async (t) => {
  const fresh = scratchFolder(t);
  execFileSync(process.execPath, [join(SAMPLES, "make.js"), fresh]);

  assert.deepEqual(scenesIn(SAMPLES), scenesIn(fresh));
  for (const name of scenesIn(fresh)) {
    const committed = await contentsOf(join(SAMPLES, name));
    assertNearlyEqual(committed, await contentsOf(join(fresh, name)), name);
  }
});

for (const name of scenesIn(SAMPLES)) {
  test(`${name} has no validator errors or warnings`, async () => {
    assert.deepEqual(await problemsIn(join(SAMPLES, name)), []);
  });
}
