// A shape is a kind of small, legal file on which a simple algorithm would cost far too much.

import { writeFileSync } from "node:fs";

import { missDeg } from "../checks/aim.js";
import { assertWithin, originOf } from "../checks/world.js";
import { gltfaim } from "../contenders.js";
import { inputFile, rulesFile } from "../files.js";
import { SceneBuilder } from "../scenes/builder.js";

/**
 * @param {object} parts
 * @param {number} parts.size The smaller of the two sizes that are run.
 * @param {(size: number) => string} parts.title
 * @param {(scene: SceneBuilder, size: number) => object[]} parts.build Fills the scene, and returns the rules.
 * @param {(size: number) => void} parts.check
 * @returns {import('../run.js').Workload}
 */
export const shape = ({ size, title, build, check }) => ({
  size,
  title,
  generate(count) {
    const scene = new SceneBuilder();
    writeFileSync(rulesFile, JSON.stringify(build(scene, count)));
    scene.write(inputFile);
  },
  contenders: [gltfaim(check)],
});

export const range = (count) => Array.from({ length: count }, (_, i) => i);

/** Returns a few of `count` indices, with the first and the last, for checks by brute force. */
export const someOf = (count) => range(12).map((i) => Math.round((i * (count - 1)) / 11));

/** Asserts that `world` faces the nearest of `targets`, or one that is all but as near. */
export function assertFacesNearest(world, targets, limitDeg) {
  const points = targets.map(originOf);
  const away = (point) => point.distanceTo(originOf(world));
  const least = Math.min(...points.map(away));
  const misses = points.filter((one) => away(one) < 1.02 * least).map((one) => missDeg(world, one));
  if (misses.length === 1) assertWithin(limitDeg, misses[0], "the aim in degrees");
}
