// Seeded values in single precision, which JSON spells with all 17 digits, as exporters do.

import { Euler, MathUtils, Quaternion } from "three";

export const reseed = () => MathUtils.seededRandom(1);

export const between = (low, high) => Math.fround(low + (high - low) * MathUtils.seededRandom());

/** A point up to `reach` from the origin along x and along z, and up to `height` above it. */
export const position = (reach, height) => [
  between(-reach, reach),
  between(0, height),
  between(-reach, reach),
];

/** Any heading, after a lean of up to `leanRad` about x and about z. */
export function rotation(leanRad = 0) {
  const lean = () => between(-leanRad, leanRad);
  const angles = new Euler(lean(), between(-Math.PI, Math.PI), lean(), "YXZ");
  return new Quaternion().setFromEuler(angles).toArray().map(Math.fround);
}

export const uniformScale = () => Array(3).fill(between(0.5, 2));
