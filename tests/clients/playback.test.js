// Baked clips keep within max-error as three.js's AnimationMixer plays them, between keys too.

import assert from "node:assert/strict";
import { basename, join } from "node:path";
import { test } from "node:test";

import { Matrix4, Quaternion, Vector3 } from "three";

import { CORPUS, corpusTest, SAMPLES, scratchFolder } from "./support/files.js";
import {
  assertAtMost,
  degreesBetweenRotations,
  directionOf,
  EXACT_DEGREES,
  lineFrom,
  X,
  Y,
  Z,
} from "./support/measure.js";
import { applyRule } from "./support/program.js";
import { traverseError } from "./support/turret.js";
import { Viewer } from "./support/viewer.js";

const outlineOf = (viewer) => viewer.clips.map(({ name, duration }) => ({ name, duration }));

/** Bakes a look-at rule into every clip, and asserts that `errorOf` stays within its bound. */
async function assertBakeHolds(t, input, rule, errorOf) {
  const output = join(scratchFolder(t), basename(input));
  applyRule({ mode: "look-at", bake: "all", ...rule }, input, output);

  const viewer = await Viewer.open(output);
  assert.deepEqual(outlineOf(viewer), outlineOf(await Viewer.open(input)));
  assert.notEqual(viewer.clips.length, 0);
  assertAtMost(errorOf(viewer), EXACT_DEGREES, "at rest");
  for (const clip of viewer.clips) {
    for (const seconds of viewer.play(clip)) {
      assertAtMost(errorOf(viewer), rule["max-error"], `${clip.name} at ${seconds} s`);
    }
  }
}

/** The rotation that takes -z to `forward`, and +y as near `up` as it can. */
const orientation = (forward, up) =>
  new Quaternion().setFromRotationMatrix(new Matrix4().lookAt(new Vector3(), forward, up));

for (const maxError of [1, 0.1, 0.01]) {
  test(`the turret follows the drone within ${maxError}°`, async (t) => {
    const rule = { source: "Turret", target: "Drone", hinge: "+y", "max-error": maxError };
    await assertBakeHolds(t, join(SAMPLES, "turret.glb"), rule, traverseError);
  });
}

for (const { scene, head, forward, point } of [
  { scene: "Fox/Fox.gltf", head: "b_Head_05", forward: X, point: [90, 80, 160] },
  { scene: "Mannequiny/mannequiny.glb", head: "head", forward: Z, point: [1, 1.8, 2] },
]) {
  corpusTest(`the head of ${scene} watches a point, upright, in every clip`, async (t) => {
    const rule = { source: head, target: { point }, forward: forward.toArray(), "max-error": 0.1 };
    await assertBakeHolds(t, join(CORPUS, scene), rule, (viewer) => {
      const bone = viewer.node(head);
      return degreesBetweenRotations(
        orientation(directionOf(bone, forward), directionOf(bone, Y)),
        orientation(lineFrom(bone, new Vector3(...point)), Y),
      );
    });
  });
}
