// A scanned boulder: a lumpy, noisy ball that is cut flat underneath.

import { Vector3 } from "three";

import { between } from "./random.js";

const baseHeight = -0.7;
const noise = 0.001;

function radiusToward({ x, y, z }) {
  const swell = Math.sin(3 * x + 1) * Math.sin(4 * y) * Math.sin(3 * z + 2);
  const lumps = Math.sin(17 * x) * Math.sin(19 * y + 1) * Math.sin(23 * z);
  return 1 + 0.12 * swell + 0.03 * lumps;
}

/** About so many triangles, upright until `place` is applied to each vertex. */
export function boulder(triangles, place) {
  const side = Math.round(Math.sqrt(triangles / 2));
  const positions = new Float32Array(3 * side * (side + 1));
  const indices = new Uint32Array(6 * side ** 2);
  const vertex = new Vector3();
  for (let ring = 0; ring <= side; ring++) {
    for (let step = 0; step < side; step++) {
      const here = ring * side + step;
      vertex.setFromSphericalCoords(1, (Math.PI * ring) / side, (2 * Math.PI * step) / side);
      vertex.multiplyScalar(radiusToward(vertex)).setY(Math.max(vertex.y, baseHeight));
      vertex.multiplyScalar(1 + between(-noise, noise));
      vertex.applyMatrix4(place).toArray(positions, 3 * here);
      if (ring === side) continue;
      const next = ring * side + ((step + 1) % side);
      indices.set([here, here + side, next, next, here + side, next + side], 6 * here);
    }
  }
  return { positions, indices };
}
