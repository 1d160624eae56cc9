// Compares rules with the Blender constraints that they stand in for. blender/record.py has recorded
// Blender's answers.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { Matrix4, Quaternion, Vector3 } from "three";

import { scratchFolder } from "./support/files.js";
import { assertAtMost, degreesBetweenRotations } from "./support/measure.js";
import { applyRule } from "./support/program.js";
import { Viewer } from "./support/viewer.js";

const { cases } = JSON.parse(readFileSync(new URL("blender/answers.json", import.meta.url)));

function placementOf(matrix) {
  const [position, rotation] = [new Vector3(), new Quaternion()];
  matrix.decompose(position, rotation, new Vector3());
  return { position, rotation };
}

async function assertAgrees(t, mode, mostDegrees, mostDistance) {
  const [input, output] = ["in.gltf", "out.glb"].map((name) => join(scratchFolder(t), name));
  const chosen = cases.filter(({ rule }) => rule.mode === mode);
  assert.ok(chosen.length > 0);
  for (const [index, { nodes, rule, worlds }] of chosen.entries()) {
    const children = nodes.flatMap((node) => node.children ?? []);
    const scenes = [{ nodes: [...nodes.keys()].filter((node) => !children.includes(node)) }];
    writeFileSync(input, JSON.stringify({ asset: { version: "2.0" }, scenes, nodes }));
    const viewer = await Viewer.open(applyRule(rule, input, output));
    for (const [name, columns] of Object.entries(worlds)) {
      const ours = placementOf(viewer.node(name).matrixWorld);
      const theirs = placementOf(new Matrix4().fromArray(columns));
      const what = `${name} in case ${index}`;
      assertAtMost(degreesBetweenRotations(ours.rotation, theirs.rotation), mostDegrees, what);
      assertAtMost(ours.position.distanceTo(theirs.position), mostDistance, what);
    }
  }
}

test("copy-rotation agrees with Copy Rotation, at full and half influence", (t) =>
  assertAgrees(t, "copy-rotation", 0.001, 1e-4));

// Blender's solver takes steps, and stops a little short.
test("reach agrees with Inverse Kinematics for the same pole, twist included", (t) =>
  assertAgrees(t, "reach", 0.05, 1e-3));
