// The scene's first clip, for the scripts that bake it with a key every thirtieth second.

import { LinearInterpolant, QuaternionLinearInterpolant } from "three";

export const keysPerSecond = 30;

export class Clip {
  #document;
  #clip;
  #input;
  #channels = new Map();

  constructor(document) {
    this.#document = document;
    [this.#clip] = document.getRoot().listAnimations();
    for (const channel of this.#clip.listChannels()) {
      const node = channel.getTargetNode();
      this.#channels.set(node, { ...this.#channels.get(node), [channel.getTargetPath()]: channel });
    }
    const seconds = this.#clip.listSamplers()[0].getInput().getArray().at(-1);
    const length = Math.ceil(seconds * keysPerSecond) + 1;
    this.times = Float32Array.from({ length }, (_, key) => key / keysPerSecond);
    this.#input = this.#accessor("SCALAR", this.times);
  }

  /** Returns three.js's player for a channel, if the clip has that. */
  player(node, path) {
    const sampler = this.#channels.get(node)?.[path]?.getSampler();
    if (!sampler) return undefined;
    const keys = [sampler.getInput().getArray(), sampler.getOutput().getArray()];
    return path === "rotation"
      ? new QuaternionLinearInterpolant(...keys, 4)
      : new LinearInterpolant(...keys, 3);
  }

  /** Gives a channel new keys, and returns their values for the caller to fill in. */
  rewrite(node, path) {
    const width = path === "rotation" ? 4 : 3;
    const values = new Float32Array(width * this.times.length);
    const sampler = this.#document
      .createAnimationSampler()
      .setInput(this.#input)
      .setOutput(this.#accessor(`VEC${width}`, values));
    const channel =
      this.#channels.get(node)?.[path] ??
      this.#document.createAnimationChannel().setTargetNode(node).setTargetPath(path);
    this.#clip.addSampler(sampler).addChannel(channel.setSampler(sampler));
    return values;
  }

  #accessor(type, values) {
    const [buffer] = this.#document.getRoot().listBuffers();
    return this.#document.createAccessor().setType(type).setArray(values).setBuffer(buffer);
  }
}
