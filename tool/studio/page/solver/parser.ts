// three.js's parser of glTF, set to load single parts of a scene from files in memory.

import type { GLTF } from "@gltf-transform/core";
import type { BufferAttribute, InterleavedBufferAttribute } from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import { GLTFLoader, type GLTFParser } from "three/addons/loaders/GLTFLoader.js";

import { type Container, isDataUri } from "../../shared/gltf.ts";

type Resources = Map<string, Blob>;

/** Returns the file without its nodes and what refers to them. Skinned meshes stay marked as such. */
export function libraryOf(json: GLTF.IGLTF): GLTF.IGLTF {
  const skinned = (json.nodes ?? []).filter((node) => node.skin !== undefined);
  const nodes = skinned.map(({ mesh, skin }) => ({ mesh, skin }));
  return { ...json, nodes, scenes: [], skins: [], cameras: [], animations: [] };
}

/** It fetches no decoder ahead of need. */
class IdleDracoLoader extends DRACOLoader {
  override preload = () => this;
}

async function readBuffer({ json, binary }: Container, resources: Resources, index: number) {
  const uri = json.buffers?.[index]?.uri;
  const file = uri === undefined ? binary : isDataUri(uri) ? await fetch(uri) : resources.get(uri);
  if (!file) throw new Error(`Buffer ${index} has no data.`);
  return file.arrayBuffer();
}

/** `library.json` comes from `libraryOf`. A Draco file needs a Draco loader, even to read its clips. */
export async function openParser(
  library: Container,
  resources: Resources,
  loader = new GLTFLoader().setDRACOLoader(new IdleDracoLoader()),
) {
  loader.setMeshoptDecoder(MeshoptDecoder).register((parser) => {
    parser.loadBuffer = (index) => readBuffer(library, resources, index);
    return { name: "gltfaim_files" };
  });
  // The loader takes parsed JSON too, which its types leave out.
  return (await loader.parseAsync(library.json as unknown as string, "")).parser;
}

/** Returns an accessor's numbers, whether it is packed, interleaved, sparse or quantised. */
export async function readNumbers(parser: GLTFParser, accessor: number): Promise<Float32Array> {
  const attribute = (await parser.getDependency("accessor", accessor)) as
    BufferAttribute | InterleavedBufferAttribute;
  const { count, itemSize } = attribute;
  return Float32Array.from({ length: count * itemSize }, (_, i) =>
    attribute.getComponent(Math.floor(i / itemSize), i % itemSize),
  );
}
