// Few nodes and much geometry: the cost of the data that no rule reads.

import { writeFileSync } from "node:fs";

import { assertAimed, assertAimedLosslessly } from "../checks/aim.js";
import { cp, gltfaim, gltfpack, npmPackage, script, tinygltf } from "../contenders.js";
import { inputFile, rulesFile } from "../files.js";
import { forNpm, goal, memoryUnder, timeWithin } from "../floors.js";
import { digits } from "../report.js";
import { faceStatue, town } from "../scenes/town.js";

const propCount = 1000;
const bytesPerCell = 36; // one vertex and two triangles

export const large = {
  size: 500,
  maxSize: 3000,
  title: (size) => `Aim ${digits(propCount)} nodes in a ${digits(size)} MB GLB`,
  generate(megabytes) {
    const meshSide = Math.round(Math.sqrt((megabytes * 1e6) / propCount / bytesPerCell));
    town(propCount, { meshCount: propCount, meshSide }).write(inputFile);
    writeFileSync(rulesFile, faceStatue());
  },
  contenders: [
    gltfaim(() => assertAimedLosslessly(propCount)),
    npmPackage(() => assertAimedLosslessly(propCount)),
    script("aim.js", () => assertAimed(propCount)),
    gltfpack,
    tinygltf,
    cp,
  ],
  floors: [
    timeWithin(1.3, "cp"),
    memoryUnder(48),
    forNpm(memoryUnder(150)),
    goal(timeWithin(1.1, "cp")),
  ],
};
