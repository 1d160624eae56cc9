// Plays one channel of a clip, as the glTF specification says.

import { Quaternion } from "three";

import type { Channel } from "../solver/types.ts";

/** Returns the last key at or before the time, or else the first. */
function keyAt(times: Float32Array, time: number) {
  let [low, high] = [0, times.length];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (times[middle]! <= time) low = middle;
    else high = middle;
  }
  return low;
}

export function sample({ path, interpolation, times, values }: Channel, time: number): number[] {
  const isCubic = interpolation === "CUBICSPLINE";
  const width = values.length / times.length / (isCubic ? 3 : 1);
  const element = (place: number) => [...values.subarray(place * width, (place + 1) * width)];
  const valueAt = (key: number) => element(isCubic ? 3 * key + 1 : key);

  const key = keyAt(times, time);
  const span = (times[key + 1] ?? 0) - times[key]!;
  const t = (time - times[key]!) / span;
  const from = valueAt(key);
  if (interpolation === "STEP" || !(span > 0 && t > 0)) return from;

  const to = valueAt(key + 1);
  if (isCubic) {
    const [out, into] = [element(3 * key + 2), element(3 * key + 3)];
    const blend = t * t * (3 - 2 * t);
    const slopes = (i: number) => span * t * (1 - t) * ((1 - t) * out[i]! - t * into[i]!);
    return from.map((start, i) => start + blend * (to[i]! - start) + slopes(i));
  }
  if (path !== "rotation") return from.map((start, i) => start + t * (to[i]! - start));
  return new Quaternion().fromArray(from).slerp(new Quaternion().fromArray(to), t).toArray();
}
