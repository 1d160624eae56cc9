// Recipes that bake motion: a car, an aircraft, a camera and gears.

import assert from "node:assert/strict";

import { Box3, MathUtils, Vector3 } from "three";

import {
  assertAtMost,
  degreesBetween,
  directionOf,
  lineFrom,
  pointOf,
  positionOf,
  X,
  Y,
  Z,
} from "../support/measure.js";
import { testRecipe } from "../support/recipes.js";
import { heightAbove } from "../support/surface.js";

const BAKED_DEGREES = 0.1;
const WHEEL_RADIUS = 0.36;

/** Each sample of the scene's last clip with the one before it. */
function steps(viewer, measure) {
  const samples = Array.from(viewer.play(viewer.clips.at(-1)), measure);
  return samples.slice(1).map((sample, i) => [samples[i], sample]);
}

testRecipe("car.yaml", "drive.glb", "the wheels steer and roll on the hills", (after) => {
  const [car, terrain] = [after.node("Car"), after.node("Terrain")];
  for (const wheel of after.nodes(/^Wheel_/, 4)) {
    let [travelled, slid, skidded, backed] = [0, 0, 0, 0];
    const pose = (seconds) => ({
      seconds,
      hub: positionOf(wheel),
      axle: directionOf(wheel, X),
      up: directionOf(car, Y),
      matrix: wheel.matrixWorld.clone(),
    });
    for (const [from, to] of steps(after, pose)) {
      const ahead = from.axle.clone().cross(from.up).normalize();
      const bottom = from.hub.clone().addScaledVector(from.up, -WHEEL_RADIUS);
      const carried = bottom.clone().applyMatrix4(from.matrix.clone().invert());
      const moved = to.hub.clone().sub(from.hub);
      travelled += moved.length();
      slid += Math.abs(carried.applyMatrix4(to.matrix).sub(bottom).dot(ahead));
      skidded += Math.abs(moved.dot(from.axle));
      backed += Math.max(0, -moved.dot(ahead));

      const gap = heightAbove(to.hub.clone().addScaledVector(to.up, -WHEEL_RADIUS), terrain);
      // Four rigid wheels cannot all touch twisted ground.
      assertAtMost(Math.abs(gap), 0.08, `gap under ${wheel.name} at ${to.seconds} s`);
      const seconds = to.seconds - from.seconds;
      const steered = degreesBetween(from.axle, to.axle) / seconds;
      // At the stop, the wheels swing from lock to lock in half the window of `travel`.
      const fastest = moved.length() / seconds > 0.2 ? 200 : 800;
      assertAtMost(steered, fastest, `degrees a second of ${wheel.name} at ${to.seconds} s`);
    }
    assertAtMost(slid / travelled, 0.01, `slide of ${wheel.name}`);
    assertAtMost(skidded / travelled, 0.05, `sideways skid of ${wheel.name}`);
    assert.ok(backed > 1, `${wheel.name} backs up`);
  }
});

testRecipe("aircraft.yaml", "flight.glb", "the jet flies nose first and leans in", (after) => {
  const jet = after.node("Jet");
  const pose = () => ({
    at: positionOf(jet),
    nose: directionOf(jet, Z),
    left: directionOf(jet, X),
  });
  let steepest = 0;
  for (const [from, to] of steps(after, pose)) {
    assertAtMost(degreesBetween(to.nose, to.at.clone().sub(from.at)), 3, "the nose off the path");
    const leanLeft = -MathUtils.radToDeg(Math.asin(to.left.y));
    const turnLeft = from.nose.clone().cross(to.nose).y;
    if (Math.abs(leanLeft) > 10) assert.equal(Math.sign(leanLeft), Math.sign(turnLeft));
    steepest = Math.max(steepest, Math.abs(leanLeft));
  }
  assert.ok(steepest > 20 && steepest < 40 + BAKED_DEGREES, `the steepest lean is ${steepest}`);
});

testRecipe("handover.yaml", "flight.glb", "the camera pans from the jet to the tower", (after) => {
  const camera = after.node("Camera");
  const tower = new Box3().setFromObject(after.node("Tower")).getCenter(new Vector3());
  const pose = (seconds) => ({
    seconds,
    view: directionOf(camera, Z).negate(),
    subject: lineFrom(camera, seconds < 5 ? positionOf(after.node("Jet")) : tower),
  });
  for (const [from, { seconds, view, subject }] of steps(after, pose)) {
    assertAtMost(degreesBetween(from.view, view) / (seconds - from.seconds), 90, "the pan's speed");
    if (seconds < 4 || seconds > 6) {
      assertAtMost(degreesBetween(view, subject), BAKED_DEGREES, `aim at ${seconds} s`);
    }
  }
});

testRecipe("gears.yaml", "gears.glb", "each gear turns by its ratio", (after) => {
  const gears = ["Driver", "Idler", "Pinion"].map((name) => after.node(name));
  const spokes = () => gears.map((gear) => lineFrom(gear, pointOf(gear, X)));
  const turned = [0, 0, 0];
  for (const [from, to] of steps(after, spokes)) {
    from.forEach((spoke, i) => {
      turned[i] += degreesBetween(spoke, to[i]) * Math.sign(spoke.clone().cross(to[i]).z);
    });
    assertAtMost(Math.abs(turned[1] + 0.5 * turned[0]), BAKED_DEGREES, "idler");
    assertAtMost(Math.abs(turned[2] + 3 * turned[1]), BAKED_DEGREES, "pinion");
  }
  assert.ok(Math.abs(turned[0]) > 700, "the driver makes two turns");
});
