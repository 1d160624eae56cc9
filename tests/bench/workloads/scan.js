// A tilted scan set on its base: the cost of reading a large mesh, and of its convex hull.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";

import { Euler, Matrix4, Vector3 } from "three";

import { Glb } from "../checks/glb.js";
import { sameBinary } from "../checks/lossless.js";
import { assertWithin, axisOf, degreesBetween, worldMatrices } from "../checks/world.js";
import { gltfaim, script } from "../contenders.js";
import { inputFile, outputFile, rulesFile } from "../files.js";
import { goal, memoryWithin, timesAsFast } from "../floors.js";
import { digits } from "../report.js";
import { boulder } from "../scenes/boulder.js";
import { SceneBuilder } from "../scenes/builder.js";

const rule = "- { mode: stand, level: true }\n";

const askew = new Matrix4().makeRotationFromEuler(new Euler(0.2, 0.7, -0.15)).setPosition(3, 2, 1);
const levelDeg = 0.05;
const floorDistance = 1e-6;

function assertStanding() {
  const world = worldMatrices(new Glb(outputFile).json).get("Scan");
  const up = axisOf(world.clone().multiply(askew), "y");
  assertWithin(levelDeg, degreesBetween(up, new Vector3(0, 1, 0)), "the tilt in degrees");

  const positions = new Glb(inputFile).floats(0);
  const vertex = new Vector3();
  let lowest = Infinity;
  for (let i = 0; i < positions.length; i += 3) {
    lowest = Math.min(lowest, vertex.fromArray(positions, i).applyMatrix4(world).y);
  }
  assertWithin(floorDistance, Math.abs(lowest), "the lowest vertex");
}

export const scan = {
  size: 2_000_000,
  title: (size) => `Level a lumpy scan of ${digits(size)} triangles`,
  generate(size) {
    const scene = new SceneBuilder();
    scene.addNode({ name: "Scan", mesh: scene.addMesh(boulder(size, askew)) });
    scene.write(inputFile);
    writeFileSync(rulesFile, rule);
  },
  contenders: [
    gltfaim(() => {
      assertStanding();
      assert.ok(sameBinary(new Glb(inputFile), new Glb(outputFile)), "the binary data changed");
    }),
    script("stand.js", assertStanding),
  ],
  floors: [timesAsFast(4, "script"), goal(timesAsFast(8, "script")), memoryWithin(0.5, "script")],
};
