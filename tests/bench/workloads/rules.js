// A rule for each node, as an exporter would write them: the cost of parsing and matching rules.

import { writeFileSync } from "node:fs";

import { assertAimedLosslessly } from "../checks/aim.js";
import { gltfaim } from "../contenders.js";
import { inputFile, outputFile, rulesFile } from "../files.js";
import { timeWithin } from "../floors.js";
import { digits } from "../report.js";
import { faceStatue, town } from "../scenes/town.js";

const globFile = "glob.yaml";

export const rules = {
  size: 100_000,
  title: (size) => `Apply ${digits(size)} explicit rules`,
  generate(size) {
    town(size).write(inputFile);
    const explicit = Array.from({ length: size }, (_, i) => faceStatue(`Prop_${i}`));
    writeFileSync(rulesFile, explicit.join(""));
    writeFileSync(globFile, faceStatue());
  },
  contenders: [
    gltfaim(assertAimedLosslessly),
    {
      ...gltfaim(assertAimedLosslessly, [inputFile, "-r", globFile, "-o", outputFile]),
      name: "one glob",
    },
  ],
  floors: [timeWithin(3, "one glob")],
};
