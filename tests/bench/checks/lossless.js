// Whether an output still holds what its input did.

import assert from "node:assert/strict";

import { Glb } from "./glb.js";
import { assertWithin, originOf, worldMatrices, worst } from "./world.js";

/** Scene units that a converter working in single precision may move a node by. */
const convertedDistance = 0.01;

/** Whether two files' JSON is the same text, but for the arrays held by the given keys. */
export function sameTextExcept(keys, before, after) {
  const edited = new RegExp(`"(?:${keys.join("|")})":\\[[^\\]]*\\]`, "g");
  return before.text.replace(edited, "") === after.text.replace(edited, "");
}

export const sameBinary = (before, after) => before.binaryDigest() === after.binaryDigest();

/** Asserts that no byte differs, but for the given node properties. */
export function assertOnlyEdited(keys, inputPath, outputPath) {
  const [before, after] = [new Glb(inputPath), new Glb(outputPath)];
  assert.ok(sameTextExcept(keys, before, after), `more than ${keys.join(" and ")} changed`);
  assert.ok(sameBinary(before, after), "the binary data changed");
}

function drawnIndexCount({ nodes, meshes, accessors }) {
  const primitives = nodes.flatMap(({ mesh }) => meshes[mesh]?.primitives ?? []);
  return primitives.reduce((sum, { indices }) => sum + accessors[indices].count, 0);
}

/** Asserts that the nodes stand where they stood and draw as many triangles, in any layout. */
export function assertSameScene(inputPath, outputPath) {
  const [before, after] = [new Glb(inputPath).json, new Glb(outputPath).json];
  assert.ok(drawnIndexCount(after) === drawnIndexCount(before), "the triangle count changed");
  const worlds = worldMatrices(after);
  const distance = worst([...worldMatrices(before)], ([name, world]) =>
    originOf(worlds.get(name) ?? assert.fail(`${name} is missing`)).distanceTo(originOf(world)),
  );
  assertWithin(convertedDistance, distance, "a node's position");
}
