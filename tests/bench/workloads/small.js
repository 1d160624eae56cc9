// One everyday scene: the cost of starting up.

import { assertAimedLosslessly } from "../checks/aim.js";
import { gltfaim, gltfpack } from "../contenders.js";
import { goal, timeWithin } from "../floors.js";
import { aim } from "./aim.js";

export const small = {
  size: 20,
  fixedSize: true,
  runsFactor: 10,
  title: (size) => `Aim ${size} nodes in one small scene`,
  generate: aim.generate,
  contenders: [gltfaim(assertAimedLosslessly), gltfpack],
  floors: [timeWithin(1.5, "gltfpack"), goal(timeWithin(1, "gltfpack"))],
};
