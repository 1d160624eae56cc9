// Three gears in mesh, of which only the first turns. Lengths are metres.

import { cos, range, sin } from "../kit/math.js";
import { part, prop } from "../kit/model.js";
import * as paint from "../kit/palette.js";
import { box, disc } from "../kit/shapes.js";

/** @import { Quat } from "../kit/math.js" */
/** @import { Node, Scene } from "../kit/model.js" */
/** @import { Material } from "../kit/palette.js" */

const RADIUS_PER_TOOTH = 0.025;
const TOOTH_HEIGHT = 0.1;
const AXLE_HEIGHT = 0.8;
const TURNS = 2;
const SECONDS = 4;

/** @type {(degrees: number) => Quat} */
const aboutZ = (degrees) => [0, 0, sin(degrees / 2), cos(degrees / 2)];

/**
 * The first tooth lies `phase` of a pitch past +x, and a dot shows how far the gear has turned.
 * @type {(name: string, colour: Material, teeth: number, x: number, phase: number) => Node}
 */
function gear(name, colour, teeth, x, phase) {
  const radius = RADIUS_PER_TOOTH * teeth;
  const tooth = box([TOOTH_HEIGHT, 0.055, 0.08]);
  const parts = [
    part(colour, disc(radius - 0.4 * TOOTH_HEIGHT, 0.1, 2 * teeth)),
    ...range(teeth)
      .map((i) => (360 * (i + phase)) / teeth)
      .map((at) => part(colour, tooth, [radius * cos(at), radius * sin(at), 0], aboutZ(at))),
    part(paint.charcoal, disc(0.04, 0.16)),
    part(paint.marble, disc(0.035, 0.12), [0, radius - 0.11, 0]),
  ];
  return prop(name, parts, { translation: [x, AXLE_HEIGHT, 0] });
}

/** @returns {Scene} */
export function gears() {
  const node = gear("Driver", paint.brass, 12, -0.9, 0);
  const quarters = range(4 * TURNS + 1);
  return {
    name: "Gears",
    nodes: [
      prop("Plate", [part(paint.plaster, box([2.7, 1.6, 0.04]), [-0.05, AXLE_HEIGHT, -0.1])]),
      node,
      gear("Idler", paint.teal, 24, 0, 0.5),
      gear("Pinion", paint.terracotta, 8, 0.8, 0),
    ],
    clips: [
      {
        name: "Turn",
        seconds: quarters.map((quarter) => (quarter * SECONDS) / (4 * TURNS)),
        channels: [
          { node, path: "rotation", values: quarters.map((quarter) => aboutZ(90 * quarter)) },
        ],
      },
    ],
  };
}
