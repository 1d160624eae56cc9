// Where a file puts its nodes in the world, in doubles, and how far that is from right.

import assert from "node:assert/strict";

import { MathUtils, Matrix4, Quaternion, Vector3 } from "three";

/** The error in degrees that the manual promises never to exceed at rest. */
export const exactDeg = 0.001;

export const originOf = (world) => new Vector3().setFromMatrixPosition(world);
export const axisOf = (world, axis) =>
  new Vector3().setFromMatrixColumn(world, "xyz".indexOf(axis));
export const degreesBetween = (a, b) => MathUtils.radToDeg(a.angleTo(b));

export function localMatrix(node) {
  const { matrix, translation = [0, 0, 0], rotation = [0, 0, 0, 1], scale = [1, 1, 1] } = node;
  if (matrix) return new Matrix4().fromArray(matrix);
  const unitRotation = new Quaternion(...rotation).normalize();
  return new Matrix4().compose(new Vector3(...translation), unitRotation, new Vector3(...scale));
}

/** The world matrix of each node in the first scene, by name. No depth overflows the stack. */
export function worldMatrices({ nodes, scenes }) {
  const worlds = new Map();
  const pending = scenes[0].nodes.map((index) => ({ node: nodes[index], parent: new Matrix4() }));
  while (pending.length > 0) {
    const { node, parent } = pending.pop();
    const world = localMatrix(node).premultiply(parent);
    worlds.set(node.name, world);
    for (const index of node.children ?? []) pending.push({ node: nodes[index], parent: world });
  }
  return worlds;
}

/** The world matrices of `<prefix>_0` to `<prefix>_<count - 1>`, all of which must exist. */
export function numbered(worlds, prefix, count) {
  return Array.from(
    { length: count },
    (_, i) => worlds.get(`${prefix}_${i}`) ?? assert.fail(`${prefix}_${i} is missing`),
  );
}

/** The largest `error(item)`, or NaN if any is. */
export const worst = (items, error = (item) => item) =>
  items.reduce((max, item) => Math.max(max, error(item)), 0);

export function assertWithin(limit, error, what) {
  assert.ok(error <= limit, `${what} is off by ${error}, more than ${limit}`);
}
