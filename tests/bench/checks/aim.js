// Whether nodes face their targets, judged by where their axes point in the world.

import { MathUtils, Vector3 } from "three";

import { inputFile, outputFile } from "../files.js";
import { Glb } from "./glb.js";
import { assertOnlyEdited } from "./lossless.js";
import {
  assertWithin,
  axisOf,
  degreesBetween,
  exactDeg,
  numbered,
  originOf,
  worldMatrices,
  worst,
} from "./world.js";

const worldUp = new Vector3(0, 1, 0);

/** The angle by which +z misses the point `target`. */
export const missDeg = (world, target) =>
  degreesBetween(axisOf(world, "z"), target.clone().sub(originOf(world)));

/** The angle by which +y leans out of the upright plane through the point `target`. */
function rollDeg(world, target) {
  const sight = target.clone().sub(originOf(world)).normalize();
  const side = worldUp.clone().cross(sight).normalize();
  const up = axisOf(world, "y");
  return MathUtils.radToDeg(Math.abs(Math.atan2(up.dot(side), up.dot(sight.cross(side)))));
}

export const aimErrorDeg = (world, target) =>
  Math.max(missDeg(world, target), rollDeg(world, target));

/** Given all world matrices, says which point a prop at a given point should face. */
function statue(worlds) {
  const origin = originOf(worlds.get("Statue"));
  return () => origin;
}

/** Asserts that `count` props of the output stand upright and face their targets. */
export function assertAimed(count, { output = outputFile, targeting = statue } = {}) {
  const worlds = worldMatrices(new Glb(output).json);
  const targetFrom = targeting(worlds);
  const props = numbered(worlds, "Prop", count);
  const errorDeg = worst(props, (world) => aimErrorDeg(world, targetFrom(originOf(world))));
  assertWithin(exactDeg, errorDeg, "the aim in degrees");
}

/** Asserts that too, and that no byte but the rotations' differs from the input. */
export function assertAimedLosslessly(
  count,
  { input = inputFile, output = outputFile, targeting } = {},
) {
  assertAimed(count, { output, targeting });
  assertOnlyEdited(["rotation"], input, output);
}
