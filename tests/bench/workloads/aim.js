// Many nodes and little geometry: the cost of reading, solving and writing a node.

import { writeFileSync } from "node:fs";

import { assertAimed, assertAimedLosslessly } from "../checks/aim.js";
import { cp, gltfaim, gltfpack, npmPackage, script, tinygltf } from "../contenders.js";
import { inputFile, rulesFile } from "../files.js";
import { forNpm, goal, memoryWithin, timesAsFast } from "../floors.js";
import { digits } from "../report.js";
import { faceStatue, town } from "../scenes/town.js";

export const aim = {
  size: 200_000,
  title: (size) => `Aim ${digits(size)} nodes`,
  generate(size) {
    town(size).write(inputFile);
    writeFileSync(rulesFile, faceStatue());
  },
  contenders: [
    gltfaim(assertAimedLosslessly),
    npmPackage(assertAimedLosslessly),
    script("aim.js", assertAimed),
    gltfpack,
    tinygltf,
    cp,
  ],
  floors: [
    timesAsFast(45, "script"),
    timesAsFast(2, "gltfpack"),
    memoryWithin(0.2, "script"),
    forNpm(timesAsFast(6, "script")),
    goal(timesAsFast(60, "script")),
  ],
};
