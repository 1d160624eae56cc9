// Reads what a scene's nodes hold: meshes, skins, cameras and lights.

import type { GLTF } from "@gltf-transform/core";

import type { Container } from "../../shared/gltf.ts";
import { libraryOf, openParser, readNumbers } from "./parser.ts";
import { type Contents, type Graph, type Kind, type Light, NONE, type Skin } from "./types.ts";

/** Returns the URIs that a viewer reads. It has no use for meshopt's fallback buffers. */
export function requiredUris({ buffers = [], images = [] }: GLTF.IGLTF) {
  const isFallback = ({ extensions = {} }: GLTF.IBuffer) =>
    Object.values(extensions).some((extension) => (extension as { fallback?: boolean }).fallback);
  return {
    buffers: new Set(buffers.filter((buffer) => !isFallback(buffer)).map(({ uri }) => uri)),
    images: new Set(images.map(({ uri }) => uri)),
  };
}

/** Returns 1 for each node that the default scene shows. Without scenes, all are shown. */
function findShown({ nodes = [], scenes = [], scene = 0 }: GLTF.IGLTF, { order, parents }: Graph) {
  const roots = scenes[scene] && new Set(scenes[scene].nodes);
  const shown = new Uint8Array(nodes.length);
  for (const node of order) {
    const parent = parents[node]!;
    const isInScene = roots?.has(node) || (parent === NONE ? !roots : shown[parent] === 1);
    const visibility = nodes[node]!.extensions?.KHR_node_visibility as
      { visible?: boolean } | undefined;
    shown[node] = Number(isInScene && visibility?.visible !== false);
  }
  return shown;
}

function lightOf(json: GLTF.IGLTF, node: GLTF.INode) {
  const all = json.extensions?.KHR_lights_punctual as { lights?: Light[] } | undefined;
  const own = node.extensions?.KHR_lights_punctual as { light: number } | undefined;
  return own && all?.lights?.[own.light];
}

export async function readContents(
  { json, binary }: Container,
  resources: Map<string, Blob>,
  graph: Graph,
): Promise<Contents> {
  const { nodes = [], skins = [], cameras = [], meshes = [] } = json;
  const parser = await openParser({ json: libraryOf(json), binary }, resources);
  const readSkin = async ({ joints, inverseBindMatrices: binds }: GLTF.ISkin): Promise<Skin> => ({
    joints,
    inverseBinds: binds === undefined ? undefined : await readNumbers(parser, binds),
  });
  const allSkins = await Promise.all(skins.map(readSkin));
  const joints = new Set(skins.flatMap((skin) => skin.joints));
  const shown = findShown(json, graph);

  const kindOf = (node: GLTF.INode, index: number): Kind => {
    if (node.camera !== undefined) return "camera";
    if (lightOf(json, node)) return "light";
    if (node.mesh !== undefined) return "mesh";
    return joints.has(index) ? "joint" : "empty";
  };
  const gather = <T>(read: (node: GLTF.INode) => T | undefined) => {
    const found = new Map<number, T>();
    nodes.forEach((node, index) => {
      const value = shown[index] ? read(node) : undefined;
      if (value) found.set(index, value);
    });
    return found;
  };
  return {
    names: nodes.map(({ name }) => (typeof name === "string" ? name : "")),
    kinds: nodes.map(kindOf),
    meshes: Int32Array.from(nodes, ({ mesh = NONE }, index) => (shown[index] ? mesh : NONE)),
    skins: gather(({ skin = NONE }) => allSkins[skin]),
    weights: gather(({ weights, mesh = NONE }) => weights ?? meshes[mesh]?.weights),
    cameras: gather(({ camera = NONE }) => cameras[camera]),
    lights: gather((node) => lightOf(json, node)),
    library: libraryOf(json),
    binary,
  };
}
