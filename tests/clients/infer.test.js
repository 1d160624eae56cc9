// Inferred rules hold on real scenes.

import assert from "node:assert/strict";
import { join } from "node:path";

import { CORPUS, corpusTest, scenesIn, scratchFolder } from "./support/files.js";
import { gltfaim } from "./support/program.js";

corpusTest("check --strict passes with the inferred rules of every corpus scene", (t) => {
  const rules = join(scratchFolder(t), "guard.yaml");
  let count = 0;
  for (const name of scenesIn(CORPUS)) {
    const scene = join(CORPUS, name);
    gltfaim("infer", scene, "-o", rules);
    count += Number(/0 of (\d+) node/.exec(gltfaim("check", scene, "-r", rules, "--strict"))[1]);
  }
  assert.ok(count > 50, `only ${count} nodes are guarded`);
});
