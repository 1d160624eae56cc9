// World-space measures of three.js objects. Angles are degrees.

import assert from "node:assert/strict";

import { MathUtils, Vector3 } from "three";

export const X = Object.freeze(new Vector3(1, 0, 0));
export const Y = Object.freeze(new Vector3(0, 1, 0));
export const Z = Object.freeze(new Vector3(0, 0, 1));

/** The accuracy that the program promises for a static result. */
export const EXACT_DEGREES = 0.001;
export const EXACT_DISTANCE = 0.0001;

export function assertAtMost(value, bound, what) {
  assert.ok(value <= bound, `${what}: ${value} exceeds ${bound}`);
}

export const degreesBetween = (a, b) => MathUtils.radToDeg(a.angleTo(b));

export const degreesBetweenRotations = (a, b) =>
  MathUtils.radToDeg(a.clone().normalize().angleTo(b.clone().normalize()));

export const positionOf = (object) => new Vector3().setFromMatrixPosition(object.matrixWorld);

export const pointOf = (object, local) => local.clone().applyMatrix4(object.matrixWorld);

export const directionOf = (object, local) => local.clone().transformDirection(object.matrixWorld);

export const lineFrom = (object, point) => point.clone().sub(positionOf(object));

/** The angle, as seen from above, between an object's local axis and the line to a point. */
export const headingError = (object, axis, point) =>
  degreesBetween(directionOf(object, axis).setY(0), lineFrom(object, point).setY(0));

export const tiltOf = (object) => degreesBetween(directionOf(object, Y), Y);
