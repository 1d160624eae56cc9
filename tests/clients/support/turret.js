// How far each joint of the turret sample is from the drone, in degrees.

import { MathUtils, Ray } from "three";

import { directionOf, headingError, positionOf, Z } from "./measure.js";

export const traverseError = (viewer) =>
  headingError(viewer.node("Turret"), Z, positionOf(viewer.node("Drone")));

/** The distance by which a shot would miss, as an angle seen from the barrel's axle. */
export function shotError(viewer) {
  const muzzle = viewer.node("Muzzle");
  const drone = positionOf(viewer.node("Drone"));
  const miss = new Ray(positionOf(muzzle), directionOf(muzzle, Z)).distanceToPoint(drone);
  return MathUtils.radToDeg(miss / drone.distanceTo(positionOf(viewer.node("Barrel"))));
}
