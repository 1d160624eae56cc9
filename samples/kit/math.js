// Vectors and rotations in glTF's conventions: +y is up, quaternions are xyzw. Angles are degrees.

/** @typedef {[number, number, number]} Vec3 */
/** @typedef {[number, number, number, number]} Quat */
/** @typedef {{ translation?: Vec3, rotation?: Quat, scale?: Vec3 }} Transform */

/** @type {(degrees: number) => number} */
export const sin = (degrees) => Math.sin((degrees * Math.PI) / 180);

/** @type {(degrees: number) => number} */
export const cos = (degrees) => Math.cos((degrees * Math.PI) / 180);

/** @type {(count: number) => number[]} */
export const range = (count) => [...Array(count).keys()];

/** @type {(a: Vec3, b: Vec3) => Vec3} */
export const add = (a, b) => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];

/** @type {(v: Vec3, factor: number) => Vec3} */
export const times = (v, factor) => [v[0] * factor, v[1] * factor, v[2] * factor];

/** @type {(v: Vec3) => Vec3} */
export const normalize = (v) => times(v, 1 / Math.hypot(...v));

/** @type {(a: Vec3, b: Vec3) => Vec3} */
export const cross = (a, b) => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];

/**
 * A turn about x, followed by a turn about y.
 * @param {{ x?: number, y?: number }} degrees
 * @returns {Quat}
 */
export function turn({ x = 0, y = 0 }) {
  const [sx, cx, sy, cy] = [sin(x / 2), cos(x / 2), sin(y / 2), cos(y / 2)];
  return [cy * sx, sy * cx, -sy * sx, cy * cx];
}

/**
 * Scales, rotates and then translates a point, as a glTF node does.
 * @param {Vec3} point
 * @param {Transform} transform
 * @returns {Vec3}
 */
export function transformPoint(point, transform) {
  const { translation = [0, 0, 0], rotation = [0, 0, 0, 1], scale = [1, 1, 1] } = transform;
  const [x, y, z, w] = rotation;
  /** @type {Vec3} */
  const scaled = [point[0] * scale[0], point[1] * scale[1], point[2] * scale[2]];
  const swept = times(cross([x, y, z], scaled), 2);
  return [scaled, times(swept, w), cross([x, y, z], swept), translation].reduce(add);
}

/**
 * A repeatable source of numbers in a range: the Park-Miller generator.
 * @param {number} seed A positive integer.
 * @returns {(min: number, max: number) => number}
 */
export function seededRandom(seed) {
  const modulus = 2 ** 31 - 1;
  let state = seed;
  return (min, max) => {
    state = (state * 48271) % modulus;
    return min + ((max - min) * state) / modulus;
  };
}
