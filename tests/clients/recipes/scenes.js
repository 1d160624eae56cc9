// Recipes for lights, cameras, turrets, terrain and whole models.

import assert from "node:assert/strict";

import { Box3, Raycaster, Vector3 } from "three";

import {
  assertAtMost,
  degreesBetween,
  degreesBetweenRotations,
  directionOf,
  EXACT_DEGREES,
  EXACT_DISTANCE,
  headingError,
  lineFrom,
  pointOf,
  positionOf,
  tiltOf,
  X,
  Y,
  Z,
} from "../support/measure.js";
import { testRecipe } from "../support/recipes.js";
import { assertSeated, instancesOf, surfaceBehind } from "../support/surface.js";
import { shotError } from "../support/turret.js";

const BAKED_DEGREES = 0.1;

function assertShinesOn(fixture, point) {
  const light = fixture.getObjectByProperty("isSpotLight", true);
  const beam = lineFrom(light, positionOf(light.target));
  assertAtMost(degreesBetween(beam, lineFrom(light, point)), EXACT_DEGREES, fixture.name);
}

function assertFrames(camera, point) {
  const inView = point.clone().applyMatrix4(camera.matrixWorldInverse);
  const offCentre = degreesBetween(inView, Z.clone().negate());
  const roll = Math.abs(90 - degreesBetween(directionOf(camera, X), Y));
  assertAtMost(offCentre, EXACT_DEGREES, `aim of ${camera.name}`);
  assertAtMost(roll, EXACT_DEGREES, `horizon of ${camera.name}`);
  assertAtMost(tiltOf(camera), 90, `tilt of ${camera.name}`);
}

function assertUprightAndHeadedFor(object, axis, target) {
  const error = headingError(object, axis, positionOf(target));
  assertAtMost(error, EXACT_DEGREES, `heading of ${object.name}`);
  assertAtMost(tiltOf(object), EXACT_DEGREES, `tilt of ${object.name}`);
}

testRecipe("gallery.yaml", "gallery.glb", "spots and camera centre on the statue", (after) => {
  const middle = new Box3().setFromObject(after.node("Statue")).getCenter(new Vector3());
  for (const spot of after.nodes(/^Spot_/, 3)) assertShinesOn(spot, middle);
  assertFrames(after.node("Camera"), middle);
});

testRecipe("paintings.yaml", "gallery.glb", "each lamp lights its own painting", (after) => {
  for (const title of ["Alps", "Dawn", "Dunes", "Night"]) {
    assertShinesOn(after.node(`Lamp_${title}`), positionOf(after.node(`Painting_${title}`)));
  }
});

testRecipe("cameras.yaml", "gallery.glb", "each camera centres its own target", (after) => {
  for (const name of ["Camera", "CloseUp"]) {
    assertFrames(after.node(name), positionOf(after.node(`${name}.Target`)));
  }
});

testRecipe("panels.yaml", "lobby.gltf", "panels lie flat and upright on the walls", (after) => {
  const walls = after.nodes(/^Wall_/, 3);
  for (const panel of after.nodes(/^Panel_/, 9)) {
    const front = directionOf(panel, Z);
    const { clearance, normal } = surfaceBehind(positionOf(panel), front, walls, 1);
    assertAtMost(Math.abs(clearance), EXACT_DISTANCE, `gap behind ${panel.name}`);
    assertAtMost(degreesBetween(front, normal), EXACT_DEGREES, `angle of ${panel.name}`);
    assertAtMost(tiltOf(panel), EXACT_DEGREES, `tilt of ${panel.name}`);
  }
});

testRecipe("signs.yaml", "lobby.gltf", "signs point to their destinations", (after) => {
  const destinations = { "Way out": "Doorway", Information: "Reception", Seating: "Bench" };
  for (const [sign, destination] of Object.entries(destinations)) {
    assertUprightAndHeadedFor(after.node(sign), X, after.node(destination));
  }
});

testRecipe("billboards.yaml", "lobby.gltf", "cut-outs face the camera", (after) => {
  for (const visitor of after.nodes(/^Visitor_/, 3)) {
    assertUprightAndHeadedFor(visitor, Z, after.node("Camera"));
  }
});

testRecipe("door.yaml", "lobby.gltf", "the door opens about its edge", (after, before) => {
  const door = after.node("Door");
  const hinge = new Vector3(-0.5, 0, 0);
  const drift = pointOf(door, hinge).distanceTo(pointOf(before.node("Door"), hinge));
  assertAtMost(drift, EXACT_DISTANCE, "drift of the hinge");
  assertUprightAndHeadedFor(door, X, after.node("Doorstop"));
});

testRecipe("hill.yaml", "hill.glb", "rocks, trees and bushes stand on the ground", (after) => {
  const ground = [after.node("Terrain")];
  const bushes = instancesOf(after.node("Bushes"));
  assert.equal(bushes.length, 40);
  for (const prop of [...after.nodes(/^Rock_/, 10), ...bushes]) {
    assertSeated(prop, positionOf(prop), ground);
  }
  for (const tree of after.nodes(/^Tree_/, 10)) {
    assertSeated(tree, positionOf(tree), ground, { gap: -0.1, maxTilt: 5 });
  }
});

testRecipe("turret.yaml", "turret.glb", "the bore meets the resting drone", (after, before) => {
  assertUprightAndHeadedFor(after.node("Turret"), Z, after.node("Drone"));
  assertAtMost(shotError(after), EXACT_DEGREES, "shot");
  assert.deepEqual(after.clips[0].tracks, before.clips[0].tracks);
});

testRecipe("turret-follow.yaml", "turret.glb", "the bore stays on the drone", (after) => {
  assertAtMost(shotError(after), EXACT_DEGREES, "shot at rest");
  for (const seconds of after.play(after.clips[0])) {
    // Both joints may be off by the bound, at right angles to each other.
    assertAtMost(shotError(after), Math.SQRT2 * BAKED_DEGREES, `shot at ${seconds} s`);
  }
});

testRecipe("turret-chase.yaml", "turret.glb", "the turret catches up at its speed", (after) => {
  const [speed, deadZone, caughtBySeconds] = [90, 2, 2];
  const turret = after.node("Turret");
  let last = { seconds: 0, rotation: turret.quaternion.clone() };
  for (const seconds of after.play(after.clips[0])) {
    const turned = degreesBetweenRotations(last.rotation, turret.quaternion);
    const allowed = speed * (seconds - last.seconds) + EXACT_DEGREES;
    assertAtMost(turned, allowed, `turn up to ${seconds} s`);
    if (seconds > caughtBySeconds) {
      assertAtMost(shotError(after), deadZone + 2 * BAKED_DEGREES, `shot at ${seconds} s`);
    }
    last = { seconds, rotation: turret.quaternion.clone() };
  }
});

/** Returns the size of the world box around all vertices, once it is known to be on the origin. */
function sizeOnOrigin(viewer) {
  const box = new Box3().setFromObject(viewer.scene, true);
  const foot = box.getCenter(new Vector3()).setY(box.min.y);
  assertAtMost(foot.length(), EXACT_DISTANCE, "the foot's distance from the origin");
  return box.getSize(new Vector3());
}

for (const [model, height, middleHeight] of [
  ["chair", 0.9, 0.5],
  ["lamp", 1.5, 1.5],
  ["table", 0.83, 0.83],
]) {
  testRecipe("delivery.yaml", `delivery/${model}.glb`, `the ${model} stands`, (after) => {
    assertAtMost(Math.abs(sizeOnOrigin(after).y - height), EXACT_DISTANCE, "height");
    const down = new Raycaster(new Vector3(0.01, 2, 0.02), Y.clone().negate());
    const [hit] = down.intersectObject(after.scene);
    assertAtMost(Math.abs(hit.point.y - middleHeight), EXACT_DISTANCE, "height in the middle");
  });
}

testRecipe("scan.yaml", "scan.glb", "the urn stands square on its plinth", (after) => {
  const { x, y, z } = sizeOnOrigin(after);
  const size = new Vector3(Math.max(x, z), y, Math.min(x, z));
  assertAtMost(size.distanceTo(new Vector3(0.6, 0.72, 0.48)), 0.01, "size");
});
