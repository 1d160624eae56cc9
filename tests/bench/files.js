// Where a workload's files are. Everything runs with its folder as the working folder.

export const inputFile = "scene.glb";
export const rulesFile = "rules.yaml";
export const outputFolder = "out";
export const outputFile = `${outputFolder}/scene.glb`;
