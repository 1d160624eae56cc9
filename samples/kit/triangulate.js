// Turns shapes into the indexed triangles and vertex normals that glTF stores.

import { add, cross, normalize, range } from "./math.js";

/** @import { Vec3 } from "./math.js" */
/** @import { Shape } from "./shapes.js" */

/**
 * A polygon's normal, with twice its area as length (Newell's method).
 * @type {(corners: Vec3[]) => Vec3}
 */
const areaNormal = (corners) =>
  corners.map((corner, i) => cross(corner, corners[(i + 1) % corners.length])).reduce(add);

/**
 * Gives each face points of its own, so that it shares no normal.
 * @type {(shape: Shape) => Shape}
 */
function splitFaces({ points, faces }) {
  let next = 0;
  return {
    points: faces.flat().map((index) => points[index]),
    faces: faces.map((face) => face.map(() => next++)),
    smooth: false,
  };
}

/** @type {(shape: Shape) => Vec3[]} */
function pointNormals({ points, faces }) {
  /** @type {Vec3[]} */
  const sums = points.map(() => [0, 0, 0]);
  for (const face of faces) {
    const normal = areaNormal(face.map((index) => points[index]));
    for (const index of face) sums[index] = add(sums[index], normal);
  }
  return sums.map(normalize);
}

/** @type {(face: number[]) => number[]} */
const fan = (face) => range(face.length - 2).flatMap((i) => [face[0], face[i + 1], face[i + 2]]);

/**
 * @param {Shape[]} shapes
 * @returns {{ positions: Vec3[], normals: Vec3[], indices: number[] }}
 */
export function triangulate(shapes) {
  const pieces = shapes.map((shape) => (shape.smooth ? shape : splitFaces(shape)));
  /** @type {Vec3[]} */
  const positions = [];
  const indices = [];
  for (const { points, faces } of pieces) {
    indices.push(...faces.flatMap(fan).map((index) => positions.length + index));
    positions.push(...points);
  }
  return { positions, normals: pieces.flatMap(pointNormals), indices };
}
