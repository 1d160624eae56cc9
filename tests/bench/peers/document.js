// What the peer scripts share. Each is run as `node SCRIPT INPUT.glb OUTPUT.glb`.

import { NodeIO } from "@gltf-transform/core";
import { ALL_EXTENSIONS } from "@gltf-transform/extensions";
import { Object3D } from "three";

/** Reads the input, calls `edit` with its document, props and one named node, and saves it. */
export async function editScene(targetName, edit) {
  const [input, output] = process.argv.slice(2);
  const io = new NodeIO().registerExtensions(ALL_EXTENSIONS);
  const document = await io.read(input);
  const nodes = document.getRoot().listNodes();
  edit({
    document,
    props: nodes.filter((node) => node.getName().startsWith("Prop_")),
    target: nodes.find((node) => node.getName() === targetName),
  });
  await io.write(output, document);
}

// One pair of objects stands in for every node, which spares the script a second scene graph.
const object = new Object3D();
const parent = new Object3D().add(object);
parent.matrixAutoUpdate = false;

/** A three.js object placed as `node` is, until the next call. */
export function standIn(node) {
  const parentNode = node.getParentNode();
  if (parentNode) parent.matrix.fromArray(parentNode.getWorldMatrix());
  else parent.matrix.identity();
  parent.matrixWorldNeedsUpdate = true;
  object.position.fromArray(node.getTranslation());
  object.quaternion.fromArray(node.getRotation());
  return object;
}
