// Three walls, with pictures and a shelf that were dropped near them. Lengths are metres.

import { cos, sin, turn } from "../kit/math.js";
import { part, prop } from "../kit/model.js";
import * as paint from "../kit/palette.js";
import { box, disc } from "../kit/shapes.js";

/** @import { Quat, Vec3 } from "../kit/math.js" */
/** @import { Node, Scene } from "../kit/model.js" */
/** @import { Material } from "../kit/palette.js" */

const WALL_WIDTH = 3;
const SPLAY = 40;

/** @type {(name: string, side: number) => Node} */
function wall(name, side) {
  const half = WALL_WIDTH / 2;
  return prop(name, [part(paint.plaster, box([WALL_WIDTH, 2.6, 0.1]))], {
    translation: [side * half * (1 + cos(SPLAY)), 1.3, Math.abs(side) * half * sin(SPLAY)],
    rotation: turn({ y: -side * SPLAY }),
  });
}

/**
 * A framed landscape, which shows which way is up. Its origin is in its middle.
 * @type {(name: string, land: Material, translation: Vec3, rotation: Quat) => Node}
 */
const picture = (name, land, translation, rotation) =>
  prop(
    name,
    [
      part(paint.walnut, box([0.9, 0.7, 0.05])),
      part(paint.sky, box([0.78, 0.36, 0.01]), [0, 0.11, 0.03]),
      part(land, box([0.78, 0.22, 0.01]), [0, -0.18, 0.03]),
      part(paint.brass, disc(0.07, 0.01), [0.2, 0.15, 0.035]),
    ],
    { translation, rotation },
  );

/** @returns {Node} */
function shelf() {
  const parts = [
    part(paint.teal, box([1.2, 0.25, 0.04])),
    part(paint.oak, box([1.2, 0.04, 0.28]), [0, 0.145, 0.16]),
  ];
  return prop("Shelf", parts, { translation: [0.3, 0.2, 1.3], rotation: turn({ x: -90, y: 30 }) });
}

/** @returns {Scene} */
export function hall() {
  return {
    name: "Hall",
    nodes: [
      prop("Floor", [part(paint.sand, box([7.8, 0.1, 2.6]), [0, -0.05, 1.15])]),
      wall("Wall_Left", -1),
      wall("Wall_Back", 0),
      wall("Wall_Right", 1),
      picture("Picture_1", paint.pine, [-2.9, 1.6, 1.8], turn({ x: 60, y: 10 })),
      picture("Picture_2", paint.terracotta, [-1.8, 1.6, 0.9], turn({ x: 150, y: 120 })),
      picture("Picture_3", paint.navy, [0, 2, 0.5], turn({ x: -90, y: 25 })),
      picture("Picture_4", paint.leaf, [2.3, 1.6, 1.4], turn({ x: -30, y: 50 })),
      shelf(),
    ],
  };
}
