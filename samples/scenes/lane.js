// A road over a hill, whose cars, fence and signs were placed on one level. Lengths are metres.

import { cos, range, sin, turn } from "../kit/math.js";
import { part, prop } from "../kit/model.js";
import * as paint from "../kit/palette.js";
import { box, column, disc, heightField } from "../kit/shapes.js";
import { car } from "./car.js";

/** @import { Vec3 } from "../kit/math.js" */
/** @import { Mesh, Node, Scene } from "../kit/model.js" */
/** @import { Shape } from "../kit/shapes.js" */

const SIZE = 20;
const ROAD_STEPS = 40;
const HALF_ROAD = 1.3;
const PANEL_LENGTH = 2.4;
const LEVEL = 2.6;

/** @type {(x: number, z: number) => number} */
const heightAt = (x, z) => 1.1 * sin(13 * x + 20) - 0.11 * z + 0.2 * cos(28 * z);

/** @type {(x: number) => number} */
const roadZ = (x) => 2.2 * sin(17 * x) - 1;

/** @returns {Shape} */
function road() {
  /** @type {(x: number, z: number) => Vec3} */
  const onGround = (x, z) => [x, heightAt(x, z) + 0.05, z];
  return {
    points: range(ROAD_STEPS + 1)
      .map((step) => SIZE * (step / ROAD_STEPS - 0.5))
      .flatMap((x) => [-1, 0, 1].map((side) => onGround(x, roadZ(x) + side * HALF_ROAD))),
    faces: range(ROAD_STEPS).flatMap((step) =>
      [3 * step, 3 * step + 1].map((i) => [i, i + 1, i + 4, i + 3]),
    ),
    smooth: true,
  };
}

/** @type {Mesh} */
const panel = {
  name: "Fence",
  parts: [
    ...[-1, 1].map((end) => part(paint.walnut, box([0.12, 1.1, 0.12]), [end * 1.1, 0.55, 0])),
    ...[0.4, 0.85].map((y) => part(paint.oak, box([PANEL_LENGTH, 0.14, 0.05]), [0, y, 0.08])),
  ],
};

/** @type {Mesh} */
const sign = {
  name: "Sign",
  parts: [
    part(paint.stone, column({ radius: 0.05, height: 1.9, sides: 8 }), [0, -0.1, 0]),
    part(paint.terracotta, disc(0.45, 0.04), [0, 1.6, 0.07]),
    part(paint.marble, disc(0.32, 0.04), [0, 1.6, 0.08]),
  ],
};

/** @type {(x: number, index: number) => Node} */
function signAt(x, index) {
  const z = roadZ(x) - HALF_ROAD - 1.4;
  return {
    name: `Sign_${index + 1}`,
    mesh: sign,
    translation: [x, heightAt(x, z), z],
    rotation: turn({ y: 100 + 50 * index }),
  };
}

/** @returns {Scene} */
export function lane() {
  return {
    name: "Lane",
    nodes: [
      prop("Terrain", [part(paint.grass, heightField({ size: SIZE, cells: 30, heightAt }))]),
      prop("Road", [part(paint.slate, road())]),
      car("Car_1", paint.teal, { translation: [-7, LEVEL, 4], rotation: turn({ y: 70 }) }),
      car("Car_2", paint.brass, { translation: [0, LEVEL, 6], rotation: turn({ y: 110 }) }),
      ...range(7).map(
        /** @returns {Node} */
        (i) => ({
          name: `Fence_${i + 1}`,
          mesh: panel,
          translation: [PANEL_LENGTH * (i - 3), LEVEL, -8.5],
        }),
      ),
      ...[-8, -2.5, 1.5, 8].map(signAt),
    ],
  };
}
