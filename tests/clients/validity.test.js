// The Khronos validator finds nothing in an output that it did not find in the input.

import assert from "node:assert/strict";
import { mkdirSync, renameSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";

import {
  CORPUS,
  corpusTest,
  readSceneJson,
  SAMPLES,
  scenesIn,
  scratchFolder,
} from "./support/files.js";
import { applyRecipe, applyRule, flagsFor, gltfaim } from "./support/program.js";
import { assertNoNewProblems } from "./support/validator.js";

const CONTAINERS = [".gltf", ".glb"];

const TURN_EVERY_NODE = {
  source: { kind: ["camera", "light", "mesh", "joint", "empty"] },
  target: { direction: [3, 1, 2] },
  mode: "look-at",
  expect: "any",
  "on-miss": "skip",
  instances: false,
  bake: "none",
};

/** Runs `write` on a new folder, then moves that folder to another depth and returns it. */
function writeThenMove(t, write) {
  const scratch = scratchFolder(t);
  const [written, moved] = [join(scratch, "out"), join(scratch, "else/where")];
  mkdirSync(written);
  write(written);
  mkdirSync(join(scratch, "else"));
  renameSync(written, moved);
  return moved;
}

async function assertValidWithNewData(input, output) {
  const [before, after] = [input, output].map((path) => readSceneJson(path).accessors.length);
  assert.ok(after > before, "no data was appended");
  await assertNoNewProblems(input, output);
}

corpusTest("turning the nodes of a corpus file", async (t) => {
  for (const scene of scenesIn(CORPUS)) {
    const input = join(CORPUS, scene);
    const { nodes } = readSceneJson(input);
    if (!nodes?.length) continue;
    await t.test(scene, async (each) => {
      const output = applyRule(TURN_EVERY_NODE, input, join(scratchFolder(each), basename(scene)));
      assert.notDeepEqual(readSceneJson(output).nodes, nodes, "no node was turned");
      await assertNoNewProblems(input, output);
    });
  }
});

corpusTest("the whole corpus in one command, moved elsewhere", async (t) => {
  const folder = writeThenMove(t, (out) =>
    gltfaim("apply", CORPUS, ...flagsFor(TURN_EVERY_NODE), "--out-dir", out),
  );
  assert.deepEqual(scenesIn(folder), scenesIn(CORPUS));
  for (const scene of scenesIn(CORPUS)) {
    await t.test(scene, () => assertNoNewProblems(join(CORPUS, scene), join(folder, scene)));
  }
});

corpusTest("a corpus file in the other container, moved elsewhere", async (t) => {
  for (const scene of scenesIn(CORPUS)) {
    await t.test(scene, async (each) => {
      const input = join(CORPUS, scene);
      const name = scene.endsWith(".gltf") ? "converted.glb" : "converted.gltf";
      const folder = writeThenMove(each, (out) =>
        applyRule(TURN_EVERY_NODE, input, join(out, name)),
      );
      await assertNoNewProblems(input, join(folder, name));
    });
  }
});

for (const [recipe, sample] of [
  ["hill.yaml", "hill.glb"],
  ["turret-follow.yaml", "turret.glb"],
  ["turret-chase.yaml", "turret.glb"],
]) {
  test(`the data that ${recipe} appends, in a .gltf`, async (t) => {
    const input = join(SAMPLES, sample);
    const output = applyRecipe(recipe, input, join(scratchFolder(t), "out.gltf"));
    await assertValidWithNewData(input, output);
  });
}

const aim = { target: { point: [30, 20, 50] }, mode: "look-at" };
const EACH_INSTANCE = { ...aim, instances: true };
const EVERY_CLIP = { ...aim, bake: "all" };
const NEW_CLIP = { ...aim, mode: "turn-toward", speed: 45, forward: "+x" };

for (const [what, scene, index, rule] of [
  ["instances", "SimpleInstancing/SimpleInstancing.gltf", 0, EACH_INSTANCE],
  ["instances with metadata", "GpuInstancesMetadata/GpuInstancesMetadata.gltf", 0, EACH_INSTANCE],
  ["a baked joint", "Fox/Fox.gltf", 8, EVERY_CLIP],
  ["a joint baked in a GLB", "Mannequiny/mannequiny.glb", 4, EVERY_CLIP],
  ["a bake beside embedded data", "BoxAnimated-Embedded/BoxAnimated.gltf", 2, EVERY_CLIP],
  ["a new clip on a matrix node", "BoxInterleaved/BoxInterleaved.glb", 0, NEW_CLIP],
  ["a new clip beside meshopt data", "Pirate-Meshopt/pirate.glb", 0, NEW_CLIP],
]) {
  for (const container of CONTAINERS) {
    corpusTest(`${what}: ${scene} to ${container}`, async (t) => {
      const input = join(CORPUS, scene);
      const output = join(scratchFolder(t), `out${container}`);
      await assertValidWithNewData(input, applyRule({ source: { index }, ...rule }, input, output));
    });
  }
}
