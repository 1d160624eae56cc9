// Reads a scene's tree, transforms and clips into flat arrays, which cross to the page quickly.

import type { GLTF } from "@gltf-transform/core";
import { Matrix4, Quaternion, Vector3 } from "three";
import type { GLTFParser } from "three/addons/loaders/GLTFLoader.js";

import type { Container } from "../../shared/gltf.ts";
import { libraryOf, openParser, readNumbers } from "./parser.ts";
import { type Channel, type Clip, type Graph, NONE } from "./types.ts";

interface Instancing {
  attributes: Record<string, number | undefined>;
}

/** In a damaged file, a link to nothing, a second parent or the link that closes a cycle is left out. */
function readTree(nodes: GLTF.INode[]) {
  const parents = new Int32Array(nodes.length).fill(NONE);
  const order = new Int32Array(nodes.length);
  const ranks = new Int32Array(nodes.length);
  const children = new Set(nodes.flatMap((node) => node.children ?? []));
  const roots = [...nodes.keys()].filter((node) => !children.has(node));
  const unplaced = new Set(nodes.keys());
  let rank = 0;
  for (const root of [...roots, ...nodes.keys()]) {
    const stack = unplaced.delete(root) ? [root] : [];
    for (let node; (node = stack.pop()) !== undefined; ++rank) {
      order[rank] = node;
      ranks[node] = rank;
      for (const child of nodes[node]!.children?.toReversed() ?? []) {
        if (!unplaced.delete(child)) continue;
        parents[child] = node;
        stack.push(child);
      }
    }
  }
  const sizes = new Int32Array(nodes.length).fill(1);
  for (const node of order.toReversed()) {
    if (parents[node] !== NONE) sizes[parents[node]!]! += sizes[node]!;
  }
  return { parents, order, ranks, sizes };
}

async function readInstances(parser: GLTFParser, { attributes }: Instancing) {
  const [translations, rotations, scales] = await Promise.all(
    [attributes.TRANSLATION, attributes.ROTATION, attributes.SCALE].map(async (accessor) =>
      accessor === undefined ? undefined : readNumbers(parser, accessor),
    ),
  );
  const count = rotations ? rotations.length / 4 : ((translations ?? scales)?.length ?? 3) / 3;
  const matrices = new Float32Array(16 * count);
  const [position, rotation, scale] = [new Vector3(), new Quaternion(), new Vector3(1, 1, 1)];
  const matrix = new Matrix4();
  for (let i = 0; i < count; ++i) {
    if (translations) position.fromArray(translations, 3 * i);
    if (rotations) rotation.fromArray(rotations, 4 * i);
    if (scales) scale.fromArray(scales, 3 * i);
    matrix.compose(position, rotation, scale).toArray(matrices, 16 * i);
  }
  return matrices;
}

/** Returns the node and the property that a channel drives, also by way of a pointer. */
function targetOf({ target }: GLTF.IAnimationChannel) {
  const extension = target.extensions?.KHR_animation_pointer as { pointer?: string } | undefined;
  const [, node, path] = /^\/nodes\/(\d+)\/(\w+)$/.exec(extension?.pointer ?? "") ?? [];
  if (node && path) return { node: Number(node), path };
  return target.node === undefined ? undefined : { node: target.node, path: target.path };
}

async function readClip(parser: GLTFParser, clip: GLTF.IAnimation, index: number): Promise<Clip> {
  const channels: Channel[] = [];
  for (const channel of clip.channels) {
    const target = targetOf(channel);
    const sampler = clip.samplers[channel.sampler];
    if (!target || !sampler) continue;
    channels.push({
      ...target,
      interpolation: sampler.interpolation ?? "LINEAR",
      times: await readNumbers(parser, sampler.input),
      values: await readNumbers(parser, sampler.output),
    });
  }
  const duration = channels.reduce((most, { times }) => Math.max(most, times.at(-1) ?? 0), 0);
  return { name: clip.name || `#${index}`, duration, channels };
}

export async function readGraph({ json, binary }: Container, resources: Map<string, Blob>) {
  const { nodes = [], animations = [] } = json;
  const parser = await openParser({ json: libraryOf(json), binary }, resources);
  const graph: Graph = {
    ...readTree(nodes),
    transforms: new Float64Array(10 * nodes.length),
    matrices: new Map(),
    instances: new Map(),
    clips: await Promise.all(animations.map((clip, index) => readClip(parser, clip, index))),
  };
  for (const [index, node] of nodes.entries()) {
    const { translation = [0, 0, 0], rotation = [0, 0, 0, 1], scale = [1, 1, 1], matrix } = node;
    graph.transforms.set([...translation, ...rotation, ...scale], 10 * index);
    if (matrix) graph.matrices.set(index, matrix);
    const instancing = node.extensions?.EXT_mesh_gpu_instancing as Instancing | undefined;
    if (instancing) graph.instances.set(index, await readInstances(parser, instancing));
  }
  return graph;
}
