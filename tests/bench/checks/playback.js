// Plays a clip with three.js's interpolants.

import { DiscreteInterpolant, LinearInterpolant, QuaternionLinearInterpolant } from "three";

import { Glb } from "./glb.js";
import { worldMatrices } from "./world.js";

/** Returns a function from a time to each node's world matrix, by name. */
export function player(path, clipName) {
  const glb = new Glb(path);
  const { channels, samplers } = glb.json.animations.find(({ name }) => name === clipName);
  const tracks = channels.map(({ sampler, target }) => {
    const { input, output, interpolation } = samplers[sampler];
    const [times, values] = [glb.floats(input), glb.floats(output)];
    const Smooth = target.path === "rotation" ? QuaternionLinearInterpolant : LinearInterpolant;
    const Interpolant = interpolation === "STEP" ? DiscreteInterpolant : Smooth;
    return { target, keys: new Interpolant(times, values, values.length / times.length) };
  });
  return (time) => {
    const nodes = glb.json.nodes.map((node) => ({ ...node }));
    for (const { target, keys } of tracks) {
      nodes[target.node][target.path] = Array.from(keys.evaluate(time));
    }
    return worldMatrices({ nodes, scenes: glb.json.scenes });
  };
}
