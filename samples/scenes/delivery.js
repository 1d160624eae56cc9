// Four models from a supplier, each with its own idea of which way is up. Lengths are metres.

import { turn } from "../kit/math.js";
import { part, prop } from "../kit/model.js";
import * as paint from "../kit/palette.js";
import { box, column, disc, placed } from "../kit/shapes.js";

/** @import { Transform, Vec3 } from "../kit/math.js" */
/** @import { Node, Part, Scene } from "../kit/model.js" */

/**
 * A root whose vertices were moved on export, so that no node tells how.
 * @type {(name: string, parts: Part[], transform: Transform) => Node}
 */
const exported = (name, parts, transform) =>
  prop(
    name,
    parts.map(({ material, shape }) => ({ material, shape: placed(shape, transform) })),
  );

/** @type {(size: Vec3, x: number, z: number) => Part[]} */
const fourLegs = (size, x, z) =>
  [-x, x].flatMap((atX) =>
    [-z, z].map((atZ) => part(paint.walnut, box(size), [atX, size[1] / 2, atZ])),
  );

/**
 * It is Z-up, and comes as two roots.
 * @returns {Scene}
 */
function chair() {
  const zUp = { rotation: turn({ x: 90 }) };
  const frame = [
    ...fourLegs([0.04, 0.42, 0.04], 0.19, 0.19),
    part(paint.oak, box([0.44, 0.03, 0.44]), [0, 0.435, 0]),
    ...[-0.19, 0.19].map((x) => part(paint.walnut, box([0.04, 0.45, 0.04]), [x, 0.675, -0.19])),
    ...[0.66, 0.83].map((y) => part(paint.oak, box([0.34, 0.1, 0.02]), [0, y, -0.19])),
  ];
  const cushion = [part(paint.teal, box([0.38, 0.05, 0.36]), [0, 0.475, 0.025])];
  return {
    name: "Chair",
    nodes: [exported("Frame", frame, zUp), exported("Cushion", cushion, zUp)],
  };
}

/**
 * It is upside down.
 * @returns {Scene}
 */
function lamp() {
  const parts = [
    part(paint.charcoal, column({ radius: 0.2, topRadius: 0.17, height: 0.04 })),
    part(paint.brass, column({ radius: 0.015, height: 1.2, sides: 8 }), [0, 0.04, 0]),
    part(paint.rose, column({ radius: 0.22, topRadius: 0.12, height: 0.3 }), [0, 1.2, 0]),
  ];
  return { name: "Lamp", nodes: [exported("Lamp", parts, { rotation: turn({ x: 180 }) })] };
}

/**
 * It is upright, but floats far from the origin.
 * @returns {Scene}
 */
function table() {
  const parts = [
    ...fourLegs([0.06, 0.7, 0.06], 0.54, 0.32),
    part(paint.oak, box([1.2, 0.04, 0.76]), [0, 0.72, 0]),
    part(paint.terracotta, column({ radius: 0.06, topRadius: 0.14, height: 0.09 }), [0, 0.74, 0]),
  ];
  return { name: "Table", nodes: [exported("Table", parts, { translation: [1.1, 0.8, -0.7] })] };
}

/**
 * It is right as it is, with its origin where it meets the wall.
 * @returns {Scene}
 */
function wallClock() {
  const parts = [
    part(paint.navy, disc(0.2, 0.04), [0, 0, 0.02]),
    part(paint.cream, disc(0.17, 0.004), [0, 0, 0.042]),
    part(paint.charcoal, box([0.014, 0.15, 0.004]), [0, 0.07, 0.046]),
    part(paint.charcoal, box([0.1, 0.018, 0.004]), [0.045, 0, 0.046]),
  ];
  return { name: "Clock", nodes: [prop("Clock", parts)] };
}

/** The scenes, by the stems of their files. */
export const delivery = () => ({
  chair: chair(),
  lamp: lamp(),
  table: table(),
  wall_clock: wallClock(),
});
