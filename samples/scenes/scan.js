// A stone urn on its plinth, as a scanner leaves it: rough, askew and in mid-air. Lengths are metres.

import { add, cos, range, seededRandom, sin, turn } from "../kit/math.js";
import { part, prop } from "../kit/model.js";
import * as paint from "../kit/palette.js";
import { lathe, placed } from "../kit/shapes.js";

/** @import { Vec3 } from "../kit/math.js" */
/** @import { Scene } from "../kit/model.js" */
/** @import { Vec2 } from "../kit/shapes.js" */

const PLINTH = { halfWidth: 0.3, halfDepth: 0.24, height: 0.16 };
const NOISE = 0.0012;

/**
 * Pushes a point of a round plinth of radius 1 out to the rectangular one.
 * @type {(point: Vec3) => Vec3}
 */
function squared([x, y, z]) {
  const reach = Math.hypot(x, z) / Math.max(Math.abs(x), Math.abs(z), 1e-9);
  return [x * reach * PLINTH.halfWidth, y, z * reach * PLINTH.halfDepth];
}

/** @returns {Scene} */
export function scan() {
  const { height } = PLINTH;
  // prettier-ignore
  const plinth = lathe([
    [[0, 0], [0.5, 0], [1, 0]],
    [[1, 0], [1, height / 2], [1, height]],
    [[1, height], [0.6, height], [0, height]],
  ], 32);
  /** @type {Vec2[]} */
  const bowl = range(9).map((i) => [0.07 + 0.15 * sin(17 * i), 0.46 - 0.2 * cos(17 * i)]);
  // prettier-ignore
  const urn = lathe([
    [[0.15, height], [0.13, 0.19], [0.07, 0.22], ...bowl, [0.15, 0.66], [0.19, 0.72]],
    [[0.19, 0.72], [0.15, 0.72]],
    [[0.15, 0.72], [0.11, 0.64], [0, 0.6]],
  ], 24);

  /** @type {(point: Vec3) => Vec3} */
  function roughened(point) {
    // The seed comes from the place, so that faces which meet there stay together.
    const [x, y, z] = point.map((value) => Math.round(997 * (value + 1)));
    const random = seededRandom(x * 7919 + y * 104729 + z * 611953);
    return add(point, [random(-NOISE, NOISE), random(-NOISE, NOISE), random(-NOISE, NOISE)]);
  }
  const parts = [{ ...plinth, points: plinth.points.map(squared) }, urn].map((shape) => {
    const rough = { ...shape, points: shape.points.map(roughened) };
    const turned = placed(rough, { rotation: turn({ y: -35 }) });
    return part(paint.sand, turned, [0.35, 0.3, -0.2], turn({ x: 19, y: 62 }));
  });
  return { name: "Scan", nodes: [prop("Scan", parts)] };
}
