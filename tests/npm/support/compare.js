// Compares two scenes by their nodes and keys, as glTF-Transform reads them.

import assert from "node:assert/strict";

import { NodeIO } from "@gltf-transform/core";
import { ALL_EXTENSIONS } from "@gltf-transform/extensions";

export const io = new NodeIO().registerExtensions(ALL_EXTENSIONS);

/** Each list of numbers that a rule can write, by a label. */
function numbersOf(document) {
  const nodes = document.getRoot().listNodes();
  const numbers = new Map();
  nodes.forEach((node, index) => {
    numbers.set(`node ${index} ${node.getName()}`, node.getMatrix());
    const instances = node.getExtension("EXT_mesh_gpu_instancing");
    for (const name of instances?.listSemantics() ?? []) {
      numbers.set(`${name} of node ${index}`, instances.getAttribute(name).getArray());
    }
  });
  for (const clip of document.getRoot().listAnimations()) {
    for (const channel of clip.listChannels()) {
      const node = nodes.indexOf(channel.getTargetNode());
      const label = `${channel.getTargetPath()} of node ${node} in ${clip.getName()}`;
      numbers.set(`times: ${label}`, channel.getSampler().getInput().getArray());
      numbers.set(label, channel.getSampler().getOutput().getArray());
    }
  }
  return numbers;
}

export function assertSameDocument(actual, expected, bound = 1e-9) {
  const [ours, theirs] = [numbersOf(actual), numbersOf(expected)];
  assert.deepEqual(new Set(ours.keys()), new Set(theirs.keys()));
  for (const [label, values] of theirs) {
    assert.equal(ours.get(label).length, values.length, label);
    ours.get(label).forEach((value, i) => {
      assert.ok(Math.abs(value - values[i]) <= bound, `${label}: ${value} is not ${values[i]}`);
    });
  }
}

export const assertSameScene = async (actual, expected) =>
  assertSameDocument(await io.read(actual), await io.read(expected));
