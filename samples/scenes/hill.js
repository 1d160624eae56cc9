// A hill whose props were scattered on one level: most float, a few are buried. Lengths are metres.

import { cos, range, seededRandom, sin, times, turn } from "../kit/math.js";
import { part, prop } from "../kit/model.js";
import * as paint from "../kit/palette.js";
import { column, faceted, heightField, placed, sphere } from "../kit/shapes.js";

/** @import { Transform, Vec3 } from "../kit/math.js" */
/** @import { Mesh, Node, Scene } from "../kit/model.js" */
/** @import { Shape } from "../kit/shapes.js" */

const SIZE = 16;
const CELLS = 36;
const SOIL_BOTTOM = -0.9;
const SCATTER_LEVEL = 3.1;
const GOLDEN_ANGLE = 137.508;

/** @type {(x: number, z: number) => number} */
function heightAt(x, z) {
  /** @type {(peakX: number, peakZ: number, radius: number) => number} */
  const mound = (peakX, peakZ, radius) =>
    Math.exp(-((x - peakX) ** 2 + (z - peakZ) ** 2) / radius ** 2);
  const ripple = sin(50 * x + 20) * cos(42 * z);
  return 3.5 * mound(-1.8, -2, 4.4) + 1.5 * mound(4.4, 2, 2.9) + 0.16 * ripple;
}

/**
 * The four cut faces under the terrain's border.
 * @returns {Shape}
 */
function soil() {
  const half = SIZE / 2;
  const steps = range(CELLS).map((step) => SIZE * (step / CELLS) - half);
  const border = [
    ...steps.map((step) => [step, half]),
    ...steps.map((step) => [half, -step]),
    ...steps.map((step) => [-step, -half]),
    ...steps.map((step) => [-half, step]),
  ];
  const count = border.length;
  /** @type {(yAt: typeof heightAt) => Vec3[]} */
  const loop = (yAt) => border.map(([x, z]) => [x, yAt(x, z), z]);
  return {
    points: [...loop(() => SOIL_BOTTOM), ...loop(heightAt)],
    faces: range(count).map((i) => [i, (i + 1) % count, count + ((i + 1) % count), count + i]),
    smooth: false,
  };
}

/** @returns {Mesh} */
function treeMesh() {
  /** @type {(radius: number, height: number) => Shape} */
  const tier = (radius, height) => faceted(column({ radius, height, topRadius: 0, sides: 8 }));
  return {
    name: "Tree",
    parts: [
      part(paint.walnut, column({ radius: 0.13, topRadius: 0.1, height: 0.6, sides: 8 })),
      part(paint.pine, tier(0.7, 1), [0, 0.5, 0]),
      part(paint.pine, tier(0.55, 0.9), [0, 1, 0]),
      part(paint.pine, tier(0.38, 0.8), [0, 1.5, 0]),
    ],
  };
}

/** @returns {Mesh} */
function rockMesh() {
  /** @type {(radius: number, height: number, sides: number) => Shape} */
  const slab = (radius, height, sides) =>
    faceted(column({ radius, height, topRadius: 0.65 * radius, sides }));
  return {
    name: "Rock",
    parts: [
      part(paint.stone, placed(slab(0.5, 0.36, 7), { scale: [1.25, 1, 0.9] })),
      part(paint.stone, slab(0.3, 0.22, 5), [0.55, 0, 0.25]),
    ],
  };
}

/** @returns {Mesh} */
function bushMesh() {
  return {
    name: "Bush",
    parts: [
      part(paint.leaf, faceted(sphere(0.24, 7)), [0, 0.14, 0]),
      part(paint.leaf, faceted(sphere(0.16, 6)), [0.24, 0.08, 0.06]),
    ],
  };
}

/**
 * Places that keep apart from each other, on a sunflower's spiral.
 * @type {(count: number) => Required<Transform>[]}
 */
function scatter(count) {
  const random = seededRandom(2718);
  return range(count).map((index) => {
    const radius = 0.46 * SIZE * Math.sqrt((index + 0.5) / count);
    const bearing = index * GOLDEN_ANGLE;
    return {
      translation: [radius * sin(bearing), SCATTER_LEVEL, radius * cos(bearing)],
      rotation: turn({ y: random(0, 360) }),
      scale: times([1, 1, 1], random(0.8, 1.25)),
    };
  });
}

/** @type {(mesh: Mesh, places: Transform[]) => Node[]} */
const copies = (mesh, places) =>
  places.map((place, index) => ({ name: `${mesh.name}_${index + 1}`, mesh, ...place }));

/** @returns {Scene} */
export function hill() {
  const places = scatter(60);
  /** @type {(...slots: number[]) => typeof places} */
  const ofEverySix = (...slots) => places.filter((_, index) => slots.includes(index % 6));
  return {
    name: "Hill",
    nodes: [
      prop("Terrain", [part(paint.grass, heightField({ size: SIZE, cells: CELLS, heightAt }))]),
      prop("Soil", [part(paint.earth, soil())]),
      { name: "Trees", children: copies(treeMesh(), ofEverySix(0)) },
      { name: "Rocks", children: copies(rockMesh(), ofEverySix(1)) },
      { name: "Bushes", mesh: bushMesh(), instances: ofEverySix(2, 3, 4, 5) },
    ],
  };
}
