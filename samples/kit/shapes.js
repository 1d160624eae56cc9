// The solids that the samples are modelled from.

import { cos, range, sin, transformPoint } from "./math.js";

/** @import { Transform, Vec3 } from "./math.js" */
/** @typedef {[number, number]} Vec2 */

/**
 * @typedef {object} Shape
 * @property {Vec3[]} points
 * @property {number[][]} faces Convex polygons, anticlockwise as seen from outside.
 * @property {boolean} smooth Whether faces that share a point share its normal.
 */

/** @type {(shape: Shape, transform: Transform) => Shape} */
export const placed = (shape, transform) => ({
  ...shape,
  points: shape.points.map((point) => transformPoint(point, transform)),
});

/** @type {(shape: Shape) => Shape} */
export const faceted = (shape) => ({ ...shape, smooth: false });

/**
 * Extrudes a convex, anticlockwise outline in the xy plane by `depth`, centred on z = 0.
 * @param {Vec2[]} outline
 * @param {number} depth
 * @returns {Shape}
 */
export function prism(outline, depth) {
  const count = outline.length;
  /** @type {(z: number) => Vec3[]} */
  const outlineAt = (z) => outline.map(([x, y]) => [x, y, z]);
  const front = range(count);
  const back = front.map((corner) => corner + count).reverse();
  const sides = front.map((corner) => {
    const next = (corner + 1) % count;
    return [corner, corner + count, next + count, next];
  });
  return {
    points: [...outlineAt(depth / 2), ...outlineAt(-depth / 2)],
    faces: [front, back, ...sides],
    smooth: false,
  };
}

/** @type {(size: Vec3) => Shape} */
export function box([width, height, depth]) {
  const [x, y] = [width / 2, height / 2];
  // prettier-ignore
  return prism([[-x, -y], [x, -y], [x, y], [-x, y]], depth);
}

/**
 * A regular polygon that faces +z, with a corner at the top.
 * @type {(radius: number, depth: number, sides?: number) => Shape}
 */
export function disc(radius, depth, sides = 20) {
  const angles = range(sides).map((side) => (360 * side) / sides);
  return prism(
    angles.map((angle) => [-radius * sin(angle), radius * cos(angle)]),
    depth,
  );
}

/**
 * Spins a profile about y. Each of its pieces is smooth, and meets the next at a hard edge.
 * @param {Vec2[][]} pieces Runs of [radius, height], from the bottom outward and up.
 * @param {number} sides
 * @returns {Shape}
 */
export function lathe(pieces, sides = 20) {
  /** @type {Shape} */
  const shape = { points: [], faces: [], smooth: true };

  /** @type {(section: Vec2) => number[]} */
  const addRing = ([radius, y]) => {
    const first = shape.points.length;
    const count = radius === 0 ? 1 : sides;
    for (const angle of range(count).map((side) => (360 * side) / sides)) {
      shape.points.push([radius * sin(angle), y, radius * cos(angle)]);
    }
    return range(sides + 1).map((side) => first + (side % count));
  };

  for (const rings of pieces.map((piece) => piece.map(addRing))) {
    for (const band of range(rings.length - 1)) {
      const [lower, upper] = [rings[band], rings[band + 1]];
      for (const side of range(sides)) {
        // The set makes a triangle of a quad that touches the axis.
        shape.faces.push([
          ...new Set([lower[side], lower[side + 1], upper[side + 1], upper[side]]),
        ]);
      }
    }
  }
  return shape;
}

/**
 * A cylinder or cone that stands on the origin.
 * @param {{ radius: number, height: number, topRadius?: number, sides?: number }} size
 * @returns {Shape}
 */
export function column({ radius, height, topRadius = radius, sides }) {
  // prettier-ignore
  const [base, wall, lid] = /** @type {Vec2[][]} */ ([
    [[0, 0], [radius, 0]],
    [[radius, 0], [topRadius, height]],
    [[topRadius, height], [0, height]],
  ]);
  return lathe(topRadius === 0 ? [base, wall] : [base, wall, lid], sides);
}

/** @type {(radius: number, sides?: number) => Shape} */
export function sphere(radius, sides = 16) {
  const bands = Math.ceil(sides / 2);
  const angles = range(bands - 1).map((band) => (180 * (band + 1)) / bands);
  /** @type {Vec2[]} */
  const arc = angles.map((angle) => [radius * sin(angle), -radius * cos(angle)]);
  return lathe([[[0, -radius], ...arc, [0, radius]]], sides);
}

/**
 * A square of ground, centred on the origin.
 * @param {{ size: number, cells: number, heightAt: (x: number, z: number) => number }} ground
 * @returns {Shape}
 */
export function heightField({ size, cells, heightAt }) {
  const lines = range(cells + 1).map((line) => size * (line / cells - 0.5));
  /** @type {(z: number) => Vec3[]} */
  const rowAt = (z) => lines.map((x) => [x, heightAt(x, z), z]);
  const faces = range(cells * cells).flatMap((cell) => {
    const far = cell + Math.floor(cell / cells);
    const near = far + cells + 1;
    return [
      [far, near, near + 1],
      [far, near + 1, far + 1],
    ];
  });
  return { points: lines.flatMap(rowAt), faces, smooth: true };
}
