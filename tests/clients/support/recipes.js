// The recipes of rules/, and the test that each of them takes.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";

import { RULES, SAMPLES, scenesIn, scratchFolder } from "./files.js";
import { applyRecipe } from "./program.js";
import { assertNoNewProblems } from "./validator.js";
import { Viewer } from "./viewer.js";

/** Each recipe with each of its samples, as the table of rules/README.md pairs them. */
export const RECIPES = [
  ...readFileSync(join(RULES, "README.md"), "utf8").matchAll(/^\| \[`(.+?)`\].*? \| `(.+?)`/gm),
].flatMap(([, recipe, sample]) =>
  sample.endsWith("/")
    ? scenesIn(join(SAMPLES, sample)).map((scene) => ({ recipe, sample: sample + scene }))
    : [{ recipe, sample }],
);

export const testedRecipes = new Set();

/**
 * Tests a recipe. `assertResult` gets the output and the input; it must reject the input in the
 * output's place, which shows that the sample starts wrong and that the check can fail.
 */
export function testRecipe(recipe, sample, outcome, assertResult) {
  testedRecipes.add(recipe);
  test(`${recipe}: ${outcome}`, async (t) => {
    const input = join(SAMPLES, sample);
    const output = applyRecipe(recipe, input, join(scratchFolder(t), basename(sample)));
    const again = applyRecipe(recipe, output, join(scratchFolder(t), basename(sample)));

    const before = await Viewer.open(input);
    assertResult(await Viewer.open(output), before);
    const untouched = await Viewer.open(input);
    assert.throws(() => assertResult(untouched, before), assert.AssertionError);
    await assertNoNewProblems(input, output);
    assert.ok(readFileSync(again).equals(readFileSync(output)), "a second run changed the scene");
  });
}
