// Small meshes, as `SceneBuilder.addMesh` takes them.

/** Joins a convex outline to its copy. `pointAt` places a corner at the end -1 or 1. */
function prism(corners, pointAt) {
  const ring = (end) => Array.from({ length: corners }, (_, i) => pointAt(i, end)).flat();
  const indices = [];
  for (let i = 0; i < corners; i++) {
    const next = (i + 1) % corners;
    indices.push(i, next, corners + next, i, corners + next, corners + i);
    if (i > 0 && next > 0) indices.push(0, next, i, corners, corners + i, corners + next);
  }
  return {
    positions: Float32Array.from([...ring(-1), ...ring(1)]),
    indices: Uint32Array.from(indices),
  };
}

/** The corners of a crate's base, anticlockwise from above. */
export const crateFeet = [
  [0.6, 0, 0.9],
  [0.6, 0, -0.9],
  [-0.6, 0, -0.9],
  [-0.6, 0, 0.9],
];

export const crate = () => prism(4, (i, end) => crateFeet[i].with(1, (end + 1) / 2));

/** Its axle lies along x. */
export const wheel = (radius) =>
  prism(16, (i, end) => [
    0.1 * end,
    radius * Math.cos((Math.PI * i) / 8),
    radius * Math.sin((Math.PI * i) / 8),
  ]);
