// The car that two samples share. Lengths are metres.

import { range, turn } from "../kit/math.js";
import { part, prop } from "../kit/model.js";
import * as paint from "../kit/palette.js";
import { box, disc, prism } from "../kit/shapes.js";

/** @import { Mesh, Node } from "../kit/model.js" */
/** @import { Material } from "../kit/palette.js" */
/** @import { Vec2 } from "../kit/shapes.js" */

const WHEEL_RADIUS = 0.36;
const WHEELBASE = 2.2;
const HALF_TRACK = 0.8;

/**
 * The spokes show how far it has turned.
 * @type {Mesh}
 */
const wheel = {
  name: "Wheel",
  parts: [
    part(paint.charcoal, disc(WHEEL_RADIUS, 0.26, 24), [0, 0, 0], turn({ y: 90 })),
    ...range(2).map((i) =>
      part(paint.cream, box([0.28, 0.5, 0.08]), [0, 0, 0], turn({ x: 90 * i })),
    ),
  ],
};

/** @type {Vec2[]} */
const CABIN = [
  [-1.55, 0],
  [0.4, 0],
  [0.1, 0.52],
  [-1.05, 0.52],
];

/**
 * Its origin is on the ground under the rear axle, and it faces +z.
 * @type {(name: string, colour: Material, rest: Partial<Node>) => Node}
 */
export function car(name, colour, rest) {
  const lamps = [-0.48, 0.48].map((x) => part(paint.cream, disc(0.11, 0.06), [x, 0.66, 2.8]));
  const parts = [
    part(colour, box([1.36, 0.55, 3.4]), [0, 0.6, WHEELBASE / 2]),
    part(paint.sky, prism(CABIN, 1.2), [0, 0.875, 0.1], turn({ y: 90 })),
    part(colour, box([1.26, 0.06, 1.25]), [0, 1.42, 0.575]),
    ...lamps,
  ];
  const children = ["FL", "FR", "RL", "RR"].map(
    /** @returns {Node} */
    ([axle, side]) => ({
      name: `Wheel_${axle}${side}`,
      mesh: wheel,
      translation: [
        side === "L" ? HALF_TRACK : -HALF_TRACK,
        WHEEL_RADIUS,
        axle === "F" ? WHEELBASE : 0,
      ],
    }),
  );
  return prop(name, parts, { ...rest, children });
}
