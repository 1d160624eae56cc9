// Each recipe gives the native program's result through the command and through glTF-Transform.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";

import { RULES, SAMPLES, scratchFolder } from "../clients/support/files.js";
import { applyRecipe } from "../clients/support/program.js";
import { RECIPES } from "../clients/support/recipes.js";
import { runCommand } from "../studio/support/server.js";
import { assertSameDocument, assertSameScene, io } from "./support/compare.js";
import { importFromPackage } from "./support/package.js";

const { aim } = await importFromPackage("gltfaim/gltf-transform");

for (const { recipe, sample } of RECIPES) {
  test(`${recipe} on ${sample}`, async (t) => {
    const [input, rules] = [join(SAMPLES, sample), join(RULES, recipe)];
    const native = applyRecipe(recipe, input, join(scratchFolder(t), basename(sample)));

    const output = join(scratchFolder(t), basename(sample));
    const run = runCommand(["apply", input, "-r", rules, "--strict", "-o", output]);
    assert.equal(run.status, 0, run.stderr);
    await assertSameScene(output, native);

    const document = await io.read(input);
    await document.transform(aim(readFileSync(rules, "utf8"), { name: sample }));
    assertSameDocument(document, await io.read(native), 1e-5);
  });
}
