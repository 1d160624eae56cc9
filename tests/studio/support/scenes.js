// A scene whose parts have colours that nothing else in the page has, so a screenshot finds them.

import { join } from "node:path";

import { Document, NodeIO } from "@gltf-transform/core";
import { ALL_EXTENSIONS, KHRMaterialsUnlit } from "@gltf-transform/extensions";
import { BoxGeometry } from "three";

export const LAMP = [255, 0, 255];
export const TIP = [0, 255, 255];
export const STATUE = [255, 255, 0];

export const AIM = "- source: Lamp # the brass one\n  target: Statue\n  mode: look-at\n";

/**
 * `Lamp` stands left of `Statue`, and carries `Tip` on its +z, which points further left. `Camera`
 * sees them from the front. In the clip `Rise`, the statue goes up by 2 in 2 s.
 */
export function yard() {
  const document = new Document();
  const buffer = document.createBuffer();
  const unlit = document.createExtension(KHRMaterialsUnlit);
  const accessor = (type, array) =>
    document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  const cube = (name, color, size) => {
    const { attributes, index } = new BoxGeometry(size, size, size);
    const material = document
      .createMaterial()
      .setBaseColorFactor([...color.map((part) => part / 255), 1])
      .setExtension("KHR_materials_unlit", unlit.createUnlit());
    const primitive = document
      .createPrimitive()
      .setAttribute("POSITION", accessor("VEC3", attributes.position.array))
      .setIndices(accessor("SCALAR", index.array))
      .setMaterial(material);
    return document.createNode(name).setMesh(document.createMesh().addPrimitive(primitive));
  };

  const lamp = cube("Lamp", LAMP, 0.8)
    .setTranslation([-1, 1, 0])
    .setRotation([0, -Math.SQRT1_2, 0, Math.SQRT1_2]);
  lamp.addChild(cube("Tip", TIP, 0.5).setTranslation([0, 0, 1.2]));
  const statue = cube("Statue", STATUE, 1).setTranslation([2, 1, 0]);
  const camera = document.createNode("Camera").setTranslation([2, 1, 9]);
  camera.setCamera(document.createCamera().setYFov(1).setZNear(0.1).setAspectRatio(1.5));
  const scene = document.createScene().addChild(lamp).addChild(statue).addChild(camera);
  document.getRoot().setDefaultScene(scene);

  const addClip = () => {
    const sampler = document
      .createAnimationSampler()
      .setInput(accessor("SCALAR", Float32Array.of(0, 2)))
      .setOutput(accessor("VEC3", Float32Array.of(2, 1, 0, 2, 3, 0)));
    const channel = document.createAnimationChannel().setSampler(sampler).setTargetNode(statue);
    document
      .createAnimation("Rise")
      .addSampler(sampler)
      .addChannel(channel.setTargetPath("translation"));
  };
  return { document, scene, lamp, statue, addClip };
}

/** Returns the path. */
export async function save({ document }, folder, name, codecs = {}) {
  const path = join(folder, name);
  await new NodeIO()
    .registerExtensions(ALL_EXTENSIONS)
    .registerDependencies(codecs)
    .write(path, document);
  return path;
}
