// Rolling ground on a grid of unit cells: the terrain, and every other mesh too.

const height = (x, z) => 12 * Math.sin(x / 37) * Math.cos(z / 29) + Math.sin(x / 3.1 + z / 4.3);

const vertex = (x, z) => [x, Math.fround(height(x, z)), z];

/** The grid points of a cell's two upward triangles; the first is the nearer to (x, z). */
const cellTriangles = (x, z) => [
  [
    [x, z],
    [x, z + 1],
    [x + 1, z],
  ],
  [
    [x + 1, z + 1],
    [x + 1, z],
    [x, z + 1],
  ],
];

/** A square of `side` × `side` cells, from the origin toward +x and +z. */
export function hills(side) {
  const positions = new Float32Array(3 * (side + 1) ** 2);
  const indices = new Uint32Array(6 * side ** 2);
  const indexOf = ([x, z]) => z * (side + 1) + x;
  for (let z = 0; z <= side; z++) {
    for (let x = 0; x <= side; x++) {
      positions.set(vertex(x, z), 3 * indexOf([x, z]));
      if (x === side || z === side) continue;
      const [near, far] = cellTriangles(x, z);
      indices.set([...near, ...far].map(indexOf), 6 * (z * side + x));
    }
  }
  return { positions, indices };
}

/** The corners of the triangle over or under (x, z), found by arithmetic and not by a ray. */
export function triangleAt(x, z) {
  const [near, far] = cellTriangles(Math.floor(x), Math.floor(z));
  return ((x % 1) + (z % 1) < 1 ? near : far).map(([cornerX, cornerZ]) => vertex(cornerX, cornerZ));
}

/** How far a point is above the ground. */
export function clearance({ x, y, z }) {
  const [corner, alongOne, alongOther] = triangleAt(x, z);
  const rise = (end) =>
    (end[1] - corner[1]) *
    ((x - corner[0]) * (end[0] - corner[0]) + (z - corner[2]) * (end[2] - corner[2]));
  return y - corner[1] - rise(alongOne) - rise(alongOther);
}
