// The scene that most workloads aim: districts of blocks of props, and a statue to face.

import { SceneBuilder } from "./builder.js";
import { hills } from "./hills.js";
import { position, rotation, uniformScale } from "./random.js";

export const propsPerBlock = 50;
const propsPerDistrict = 2500;

export const faceStatue = (source = '"Prop_*"') => `- source: ${source}
  target: Statue
  mode: look-at
`;

/** The nodes `Prop_0`, `Prop_1`, … share `meshCount` meshes of `meshSide`² cells. */
export function town(propCount, { meshCount = 4, meshSide = 4, blockScale = uniformScale } = {}) {
  const scene = new SceneBuilder();
  const mesh = hills(meshSide);
  for (let i = 0; i < meshCount; i++) scene.addMesh(mesh);
  scene.addNode({ name: "Statue", translation: position(10, 10), mesh: 0 });

  const addGroup = (name, reach, scale, parent) =>
    scene.addNode(
      { name, translation: position(reach, 5), rotation: rotation(0.2), scale },
      parent,
    );
  let district, block;
  for (let i = 0; i < propCount; i++) {
    if (i % propsPerDistrict === 0) district = addGroup(`District_${i}`, 1000, uniformScale());
    if (i % propsPerBlock === 0)
      block = addGroup(`Block_${i}`, 100, blockScale(i / propsPerBlock), district);
    const pose = { translation: position(10, 3), rotation: rotation() };
    const scale = i % 8 === 0 ? uniformScale() : undefined;
    scene.addNode({ name: `Prop_${i}`, ...pose, scale, mesh: i % meshCount }, block);
  }
  return scene;
}
