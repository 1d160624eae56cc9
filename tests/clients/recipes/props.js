// Recipes that set props on the ground, on walls and along a road.

import { Box3, Triangle, Vector3 } from "three";

import {
  assertAtMost,
  degreesBetween,
  directionOf,
  EXACT_DEGREES,
  EXACT_DISTANCE,
  headingError,
  positionOf,
  tiltOf,
  X,
  Y,
  Z,
} from "../support/measure.js";
import { testRecipe } from "../support/recipes.js";
import { heightAbove, surfaceBehind, verticesOf } from "../support/surface.js";

const MAX_GAP = 0.05;

const lowestAbove = (points, ground) => Math.min(...points.map((at) => heightAbove(at, ground)));

function nearestPoint(mesh, point) {
  const vertices = verticesOf(mesh);
  const indices = mesh.geometry.index.array;
  return Array.from({ length: indices.length / 3 }, (_, face) =>
    new Triangle()
      .setFromPointsAndIndices(vertices, ...indices.subarray(3 * face, 3 * face + 3))
      .closestPointToPoint(point, new Vector3()),
  ).sort((a, b) => a.distanceTo(point) - b.distanceTo(point))[0];
}

testRecipe("parking.yaml", "lane.glb", "each wheel and post is on the ground", (after) => {
  const terrain = after.node("Terrain");
  for (const wheel of after.nodes(/^Wheel_/, 8)) {
    assertAtMost(Math.abs(lowestAbove(verticesOf(wheel), terrain)), MAX_GAP, wheel.name);
  }
  for (const fence of after.nodes(/^Fence_/, 7)) {
    for (const side of [-1, 1]) {
      const half = verticesOf(fence).filter((at) => side * fence.worldToLocal(at.clone()).x > 0);
      assertAtMost(Math.abs(lowestAbove(half, terrain)), MAX_GAP, fence.name);
    }
    const lean = Math.abs(90 - degreesBetween(directionOf(fence, Z), Y));
    assertAtMost(lean, EXACT_DEGREES, `lean of ${fence.name}`);
  }
});

testRecipe("road-signs.yaml", "lane.glb", "each sign faces the nearest of the road", (after) => {
  for (const sign of after.nodes(/^Sign_/, 4)) {
    const nearest = nearestPoint(after.node("Road"), positionOf(sign));
    assertAtMost(headingError(sign, Z, nearest), EXACT_DEGREES, sign.name);
    assertAtMost(tiltOf(sign), EXACT_DEGREES, `tilt of ${sign.name}`);
  }
});

testRecipe("pictures.yaml", "hall.glb", "the pictures and the shelf hang straight", (after) => {
  const walls = after.nodes(/^Wall_/, 3);
  for (const hung of after.nodes(/^(Picture_|Shelf)/, 5)) {
    const front = directionOf(hung, Z);
    const [back] = verticesOf(hung).sort((a, b) => a.dot(front) - b.dot(front));
    const { clearance, normal } = surfaceBehind(back, front, walls, 0.5);
    assertAtMost(Math.abs(clearance), EXACT_DISTANCE, `gap behind ${hung.name}`);
    assertAtMost(degreesBetween(front, normal), EXACT_DEGREES, `facing of ${hung.name}`);
    assertAtMost(tiltOf(hung), EXACT_DEGREES, `tilt of ${hung.name}`);
  }
  const middleOf = (name) => new Box3().setFromObject(after.node(name)).getCenter(new Vector3());
  const offCentre = middleOf("Shelf").sub(middleOf("Wall_Back")).dot(X);
  assertAtMost(Math.abs(offCentre), EXACT_DISTANCE, "the shelf's way from the middle");
});
