// What both the page and the server need to know of a scene file.

import type { GLTF } from "@gltf-transform/core";

export const SCENE_EXTENSION = /\.(gltf|glb|vrm|vrma)$/i;

export interface Container {
  json: GLTF.IGLTF;
  /** The binary chunk of a GLB. */
  binary?: Blob;
}

const GLB_MAGIC = 0x46546c67;
const JSON_START = 20;
const CHUNK_HEADER = 8;

/** Reads only the JSON of a file. It throws if that is damaged, and checks nothing else. */
export async function readContainer(file: Blob): Promise<Container> {
  const wordAt = async (offset: number) =>
    new DataView(await file.slice(offset, offset + 4).arrayBuffer()).getUint32(0, true);
  const parse = async (text: Blob) => JSON.parse(await text.text()) as GLTF.IGLTF;
  if (file.size < JSON_START || (await wordAt(0)) !== GLB_MAGIC) return { json: await parse(file) };

  const jsonEnd = JSON_START + (await wordAt(JSON_START - CHUNK_HEADER));
  const json = await parse(file.slice(JSON_START, jsonEnd));
  const start = jsonEnd + CHUNK_HEADER;
  if (start > file.size) return { json };
  return { json, binary: file.slice(start, start + (await wordAt(jsonEnd))) };
}

export const isDataUri = (uri: string) => /^data:/i.test(uri);

/** Returns the URIs of the buffers and images that are not embedded, each once. */
export function externalUris({ buffers = [], images = [] }: GLTF.IGLTF): string[] {
  const uris = [...buffers, ...images].flatMap(({ uri }) => uri ?? []);
  return [...new Set(uris.filter((uri) => !isDataUri(uri)))];
}

/** Returns the path that a URI spells from its scene's folder, or nothing for one on a network. */
export function pathOfUri(uri: string): string | undefined {
  const path = uri.replaceAll("\\", "/");
  if (/^([a-z][a-z0-9+.-]+:|\/\/)/i.test(path)) return undefined;
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}
