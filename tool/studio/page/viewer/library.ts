// Loads a scene's meshes, with their materials and textures, from files in memory.

import { type BufferGeometry, type Material, type Mesh, type Object3D, Texture } from "three";
import { DRACO_GLTF_CONFIG, DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { KTX2Loader } from "three/addons/loaders/KTX2Loader.js";

import { isDataUri } from "../../shared/gltf.ts";
import { openParser } from "../solver/parser.ts";
import { NONE, type Opened } from "../solver/types.ts";
import { getRenderer } from "./renderer.ts";

/** Lines and points have a geometry and a material too, which is all that is asked of them. */
export type Primitive = Mesh<BufferGeometry, Material>;

/** The primitives of each mesh that the scene shows, by the mesh's index. */
export type Library = Map<number, Primitive[]>;

/** The page gets its turn after each so many meshes. */
const BATCH = 64;

function createDecoders() {
  const draco = new DRACOLoader().setDecoderPath(DRACO_GLTF_CONFIG);
  const ktx2 = new KTX2Loader().detectSupport(getRenderer()!);
  return { draco, ktx2 };
}

let decoders: ReturnType<typeof createDecoders> | undefined;

/** `report` is told the share that is done, and may throw to end the work. */
export async function loadLibrary({ contents, files }: Opened, report: (share: number) => void) {
  const library: Library = new Map();
  if (!getRenderer()) return library;
  decoders ??= createDecoders();
  const loader = new GLTFLoader().setDRACOLoader(decoders.draco).setKTX2Loader(decoders.ktx2);

  // An image that is not among the files is left empty, so none is ever fetched.
  const addresses: string[] = [];
  const images = contents.library.images?.map((image) => {
    if (image.uri === undefined || isDataUri(image.uri)) return image;
    addresses.push(URL.createObjectURL(files.resources.get(image.uri) ?? new Blob()));
    return { ...image, uri: addresses.at(-1) };
  });
  try {
    const container = { json: { ...contents.library, images }, binary: contents.binary };
    const parser = await openParser(container, files.resources, loader);
    const load = async (mesh: number) => {
      const object = (await parser.getDependency("mesh", mesh)) as Object3D;
      library.set(mesh, (object.type === "Group" ? object.children : [object]) as Primitive[]);
    };
    const meshes = [...new Set(contents.meshes)].filter((mesh) => mesh !== NONE);
    for (let first = 0; first < meshes.length; first += BATCH) {
      report(first / meshes.length);
      await Promise.all(meshes.slice(first, first + BATCH).map(load));
      await new Promise((resolve) => setTimeout(resolve));
    }
    report(1);
    return library;
  } finally {
    for (const address of addresses) URL.revokeObjectURL(address);
  }
}

export function disposeLibrary(library: Library) {
  for (const { geometry, material } of [...library.values()].flat()) {
    geometry.dispose();
    material.dispose();
    for (const value of Object.values(material)) if (value instanceof Texture) value.dispose();
  }
}
