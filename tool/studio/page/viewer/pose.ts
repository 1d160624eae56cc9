// Where each node is in the world at one moment. Nothing recurses, so any depth of tree will do.

import { Matrix4, Quaternion, Vector3 } from "three";

import { type Clip, type Graph, NONE } from "../solver/types.ts";
import { sample } from "./channel.ts";

const OFFSETS: Record<string, number | undefined> = { translation: 0, rotation: 3, scale: 7 };

const [position, rotation, scale] = [new Vector3(), new Quaternion(), new Vector3()];
const [local, above] = [new Matrix4(), new Matrix4()];

export class Pose {
  /** The morph weights that the clip sets. */
  readonly weights = new Map<number, number[]>();
  readonly #worlds: Float64Array;

  /** Without a clip it is the rest pose. */
  constructor(
    readonly graph: Graph,
    readonly clip?: Clip,
    readonly time = 0,
  ) {
    const transforms = clip ? graph.transforms.slice() : graph.transforms;
    for (const channel of clip?.channels ?? []) {
      const offset = OFFSETS[channel.path];
      if (channel.path === "weights") this.weights.set(channel.node, sample(channel, time));
      else if (offset !== undefined)
        transforms.set(sample(channel, time), 10 * channel.node + offset);
    }

    this.#worlds = new Float64Array(16 * graph.order.length);
    for (const node of graph.order) {
      const matrix = graph.matrices.get(node);
      if (matrix) local.fromArray(matrix);
      else {
        position.fromArray(transforms, 10 * node);
        rotation.fromArray(transforms, 10 * node + 3).normalize();
        local.compose(position, rotation, scale.fromArray(transforms, 10 * node + 7));
      }
      const parent = graph.parents[node]!;
      if (parent !== NONE) local.premultiply(above.fromArray(this.#worlds, 16 * parent));
      local.toArray(this.#worlds, 16 * node);
    }
  }

  /** A node that the rules add stands, before them, at the world's origin. */
  world(node: number, instance?: number, into = new Matrix4()): Matrix4 {
    if (node >= this.graph.order.length) return into.identity();
    into.fromArray(this.#worlds, 16 * node);
    const instances = instance === undefined ? undefined : this.graph.instances.get(node);
    return instances ? into.multiply(local.fromArray(instances, 16 * instance!)) : into;
  }

  origin(node: number, into = new Vector3()): Vector3 {
    return into.fromArray(this.#worlds, 16 * node + 12);
  }

  /** Returns the node and all below it. */
  subtree(node: number): Int32Array {
    const first = this.graph.ranks[node] ?? 0;
    return this.graph.order.subarray(first, first + (this.graph.sizes[node] ?? 0));
  }
}
