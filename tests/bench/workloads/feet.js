// Crates stood on hills by their four corners: the cost of fitting feet.

import { writeFileSync } from "node:fs";

import { Vector3 } from "three";

import { Glb } from "../checks/glb.js";
import { assertWithin, numbered, worldMatrices, worst } from "../checks/world.js";
import { gltfaim, script } from "../contenders.js";
import { inputFile, outputFile, rulesFile } from "../files.js";
import { goal, memoryWithin, timesAsFast } from "../floors.js";
import { digits } from "../report.js";
import { SceneBuilder } from "../scenes/builder.js";
import { clearance, hills } from "../scenes/hills.js";
import { between, rotation } from "../scenes/random.js";
import { crate, crateFeet } from "../scenes/solids.js";

const rule = '- { source: "Prop_*", target: Terrain, mode: align-normal, feet: auto }\n';
const trianglesPerProp = 20;

/** In a least-squares fit, the feet that sink and those that float cancel out. */
function checkFooting(size, limit) {
  const props = numbered(worldMatrices(new Glb(outputFile).json), "Prop", size);
  const heights = props.map((world) =>
    crateFeet.map((foot) => clearance(new Vector3(...foot).applyMatrix4(world))),
  );
  const offset = worst(heights, (feet) => Math.abs(feet.reduce((a, b) => a + b) / feet.length));
  assertWithin(limit, offset, "the mean height of a prop's feet");
  assertWithin(0.15, worst(heights.flat(), Math.abs), "the height of a foot");
  return { "Worst mean height of the feet, in mm": 1000 * offset };
}

export const feet = {
  size: 100_000,
  title: (size) =>
    `Stand ${digits(size)} props by their feet on ${digits(trianglesPerProp * size)} triangles`,
  generate(size) {
    const scene = new SceneBuilder();
    const side = Math.round(Math.sqrt((trianglesPerProp * size) / 2));
    scene.addNode({ name: "Terrain", mesh: scene.addMesh(hills(side)) });
    const mesh = scene.addMesh(crate());
    for (let i = 0; i < size; i++) {
      const translation = [between(2, side - 2), between(20, 30), between(2, side - 2)];
      scene.addNode({ name: `Prop_${i}`, translation, rotation: rotation(), mesh });
    }
    scene.write(inputFile);
    writeFileSync(rulesFile, rule);
  },
  contenders: [
    gltfaim((size) => checkFooting(size, 0.001)),
    script("feet.js", (size) => checkFooting(size, 0.02)),
  ],
  floors: [timesAsFast(4, "script"), goal(timesAsFast(8, "script")), memoryWithin(0.5, "script")],
};
