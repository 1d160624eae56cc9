// Each node is the child of the last, so every turn moves all the nodes that follow.

import { writeFileSync } from "node:fs";

import { assertAimedLosslessly } from "../checks/aim.js";
import { gltfaim } from "../contenders.js";
import { inputFile, rulesFile } from "../files.js";
import { digits } from "../report.js";
import { SceneBuilder } from "../scenes/builder.js";
import { between, rotation } from "../scenes/random.js";
import { faceStatue } from "../scenes/town.js";

export const chain = {
  size: 100_000,
  title: (size) => `Aim a chain ${digits(size)} nodes deep`,
  generate(size) {
    const scene = new SceneBuilder();
    scene.addNode({ name: "Statue", translation: [400, 50, 300] });
    let parent;
    for (let i = 0; i < size; i++) {
      const translation = [0, 1, 2].map(() => between(-0.1, 0.1));
      parent = scene.addNode({ name: `Prop_${i}`, translation, rotation: rotation(0.2) }, parent);
    }
    scene.write(inputFile);
    writeFileSync(rulesFile, faceStatue());
  },
  contenders: [gltfaim(assertAimedLosslessly)],
};
