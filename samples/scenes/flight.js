// An aircraft that has only a path, a tower, and a camera that sees neither. Lengths are metres.

import { cos, range, sin, turn } from "../kit/math.js";
import { part, perspective, prop } from "../kit/model.js";
import * as paint from "../kit/palette.js";
import { box, column, placed, sphere } from "../kit/shapes.js";

/** @import { Vec3 } from "../kit/math.js" */
/** @import { Node, Scene } from "../kit/model.js" */

const LAP_SECONDS = 10;
const LAP_KEYS = 300;

/**
 * A figure of eight.
 * @type {(lap: number) => Vec3}
 */
const pathAt = (lap) => [14 * sin(360 * lap), 7 + cos(360 * lap), 5 * sin(720 * lap)];

/** @returns {Node} */
function jet() {
  const parts = [
    part(paint.marble, placed(sphere(0.5), { scale: [1, 1, 5] })),
    part(paint.navy, placed(sphere(0.3), { scale: [1, 1, 2.2] }), [0, 0.35, 0.9]),
    part(paint.terracotta, box([6, 0.1, 1.1]), [0, 0, 0.1]),
    part(paint.terracotta, box([2.2, 0.08, 0.55]), [0, 0.1, -2.05]),
    part(paint.terracotta, box([0.08, 1, 0.6]), [0, 0.6, -2.05]),
  ];
  return prop("Jet", parts, { translation: pathAt(0) });
}

/** @returns {Node} */
function tower() {
  const parts = [
    part(paint.plaster, column({ radius: 0.7, topRadius: 0.55, height: 3 })),
    part(paint.sky, column({ radius: 0.9, topRadius: 1.1, height: 0.8, sides: 8 }), [0, 3, 0]),
    part(paint.teal, column({ radius: 1.25, topRadius: 0.2, height: 0.4, sides: 8 }), [0, 3.8, 0]),
  ];
  return prop("Tower", parts, { translation: [-8, 0, 4] });
}

/** @returns {Scene} */
export function flight() {
  const laps = range(LAP_KEYS + 1).map((key) => key / LAP_KEYS);
  const node = jet();
  return {
    name: "Airfield",
    nodes: [
      prop("Ground", [
        part(paint.grass, box([34, 0.2, 24]), [0, -0.1, 2]),
        part(paint.slate, box([28, 0.04, 3]), [0, 0.02, -1]),
      ]),
      tower(),
      node,
      {
        name: "Camera",
        camera: perspective(40),
        translation: [2, 2, 13],
        rotation: turn({ y: -50 }),
      },
    ],
    clips: [
      {
        name: "Flight",
        seconds: laps.map((lap) => lap * LAP_SECONDS),
        channels: [{ node, path: "translation", values: laps.map(pathAt) }],
      },
    ],
  };
}
