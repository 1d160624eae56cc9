// A car that has only a path, on one level, through hills. Lengths are metres.

import { cos, range, sin } from "../kit/math.js";
import { part, prop } from "../kit/model.js";
import * as paint from "../kit/palette.js";
import { heightField } from "../kit/shapes.js";
import { car } from "./car.js";

/** @import { Vec3 } from "../kit/math.js" */
/** @import { Scene } from "../kit/model.js" */

const KEYS_PER_SECOND = 24;
const FORWARD_SECONDS = 6;
const STOP_SECONDS = 0.5;
const BACK_SECONDS = 2.5;
const RADIUS = 6.5;
const BACK_RADIUS = 5;
const LEVEL = 1.6;

/** @type {(x: number, z: number) => number} */
const heightAt = (x, z) => 0.55 * sin(24 * x + 30) * cos(20 * z) + 0.04 * x;

/** @type {(share: number) => number} */
const gently = (share) => (1 - cos(180 * Math.min(Math.max(share, 0), 1))) / 2;

/**
 * It drives three quarters of a circle, stops, and backs away along a curve the other way.
 * @type {(seconds: number) => Vec3}
 */
function pathAt(seconds) {
  const bearing = 90 + 270 * gently(seconds / FORWARD_SECONDS);
  const back = 50 * gently((seconds - FORWARD_SECONDS - STOP_SECONDS) / BACK_SECONDS);
  return [
    RADIUS * sin(bearing) - BACK_RADIUS * sin(back),
    LEVEL,
    RADIUS * cos(bearing) + BACK_RADIUS * (1 - cos(back)),
  ];
}

/** @returns {Scene} */
export function drive() {
  const keys = (FORWARD_SECONDS + STOP_SECONDS + BACK_SECONDS) * KEYS_PER_SECOND;
  const seconds = range(keys + 1).map((key) => key / KEYS_PER_SECOND);
  const node = car("Car", paint.terracotta, { translation: pathAt(0) });
  return {
    name: "Hills",
    nodes: [
      prop("Terrain", [part(paint.grass, heightField({ size: 21, cells: 28, heightAt }))]),
      node,
    ],
    clips: [
      {
        name: "Drive",
        seconds,
        channels: [{ node, path: "translation", values: seconds.map(pathAt) }],
      },
    ],
  };
}
