// The materials of all the samples.

/** @typedef {{ name: string, pbrMetallicRoughness: object }} Material */

/** @type {(srgb: number) => number} */
const toLinear = (srgb) => (srgb <= 0.04045 ? srgb / 12.92 : ((srgb + 0.055) / 1.055) ** 2.4);

/** @type {(name: string, srgb: number) => Material} */
function matte(name, srgb) {
  const linear = [16, 8, 0].map((shift) => toLinear(((srgb >> shift) & 0xff) / 0xff));
  return {
    name,
    pbrMetallicRoughness: {
      baseColorFactor: [...linear, 1],
      metallicFactor: 0,
      roughnessFactor: 0.8,
    },
  };
}

export const brass = matte("Brass", 0xd9ab4e);
export const charcoal = matte("Charcoal", 0x41464f);
export const cream = matte("Cream", 0xf8ecc9);
export const earth = matte("Earth", 0x8a6a4d);
export const grass = matte("Grass", 0x9dbd6e);
export const leaf = matte("Leaf", 0x62994f);
export const marble = matte("Marble", 0xf5f2ea);
export const navy = matte("Navy", 0x33507a);
export const oak = matte("Oak", 0xcba77c);
export const pine = matte("Pine", 0x38735a);
export const plaster = matte("Plaster", 0xe6e0d4);
export const rose = matte("Rose", 0xeeb09a);
export const sand = matte("Sand", 0xdcc9a0);
export const sky = matte("Sky", 0xa5cde0);
export const slate = matte("Slate", 0x6f8896);
export const stone = matte("Stone", 0xa9a9a6);
export const teal = matte("Teal", 0x3f9494);
export const terracotta = matte("Terracotta", 0xcc6a4b);
export const walnut = matte("Walnut", 0x74513a);
