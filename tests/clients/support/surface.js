// Where props meet a surface, by three.js's ray casting.

import assert from "node:assert/strict";

import { Matrix3, Object3D, Raycaster, Vector3 } from "three";

import {
  assertAtMost,
  degreesBetween,
  directionOf,
  EXACT_DEGREES,
  EXACT_DISTANCE,
  tiltOf,
  Y,
} from "./measure.js";

/**
 * Of the faces that a ray from `reach` along `outward` meets on its way back through `point`, the
 * one nearest that point. Returns its world normal, and how far out from it the point lies.
 */
export function surfaceBehind(point, outward, surfaces, reach) {
  const ray = new Raycaster(
    point.clone().addScaledVector(outward, reach),
    outward.clone().negate(),
  );
  const hits = ray.intersectObjects(surfaces).map(({ distance, face, object }) => ({
    clearance: distance - reach,
    normal: face.normal
      .clone()
      .applyNormalMatrix(new Matrix3().getNormalMatrix(object.matrixWorld)),
  }));
  assert.ok(hits.length > 0, `no surface behind ${point.toArray()}`);
  return hits.sort((a, b) => Math.abs(a.clearance) - Math.abs(b.clearance))[0];
}

/** Asserts that `foot`, a world point of `prop`, is on the ground, and that it leans with it. */
export function assertSeated(prop, foot, grounds, { gap = 0, maxTilt = 180 } = {}) {
  const { clearance, normal } = surfaceBehind(foot, Y, grounds, 100);
  assertAtMost(Math.abs(clearance - gap), EXACT_DISTANCE, `height of ${prop.name}`);

  // Only one direction is within `maxTilt` of upright and also this near the normal.
  const shortfall = Math.max(0, degreesBetween(normal, Y) - maxTilt);
  const offNormal = degreesBetween(directionOf(prop, Y), normal);
  assertAtMost(tiltOf(prop), maxTilt + EXACT_DEGREES, `tilt of ${prop.name}`);
  assertAtMost(offNormal, shortfall + EXACT_DEGREES, `lean of ${prop.name}`);
}

/** Each instance of an instanced mesh, as an object with its world matrix. */
export const instancesOf = (mesh) =>
  Array.from({ length: mesh.count }, (_, index) => {
    const instance = new Object3D();
    instance.name = `${mesh.name}[${index}]`;
    mesh.getMatrixAt(index, instance.matrixWorld);
    instance.matrixWorld.premultiply(mesh.matrixWorld);
    return instance;
  });

/** How far a point lies above `ground`, measured straight down. */
export const heightAbove = (point, ground) => surfaceBehind(point, Y, [ground], 50).clearance;

/** The vertices of an object and of all below it, in world space. */
export function verticesOf(object) {
  const points = [];
  object.traverse((mesh) => {
    for (let i = 0; i < (mesh.geometry?.attributes.position.count ?? 0); ++i) {
      points.push(mesh.getVertexPosition(i, new Vector3()).applyMatrix4(mesh.matrixWorld));
    }
  });
  return points;
}
