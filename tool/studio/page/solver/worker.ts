// Runs gltfaim, and reads scenes, away from the page's thread. It keeps nothing that would be
// missed, so the page may end it at any moment.

import { expose } from "comlink";
import { apply, check, list } from "gltfaim";

import { externalUris, readContainer } from "../../shared/gltf.ts";
import { findResource, type Pool } from "../files/pool.ts";
import { readContents, requiredUris } from "./contents.ts";
import { readGraph } from "./graph.ts";
import type { Failure, Opened, SceneFiles, Solved } from "./types.ts";

const MOST_LISTED = 5000;

const bytesOf = async (file: Blob) => new Uint8Array(await file.arrayBuffer());

async function load({ id, path, scene, resources }: SceneFiles) {
  const entries = [...resources].map(async ([uri, file]) => [uri, await bytesOf(file)] as const);
  const options = { name: path, resources: new Map(await Promise.all(entries)) };
  return { id, bytes: await bytesOf(scene), options };
}

let loaded: Awaited<ReturnType<typeof load>> | undefined;

async function inputOf(files: SceneFiles) {
  if (loaded?.id !== files.id) loaded = await load(files);
  return loaded;
}

/** A dropped file cannot be read once it changes on disk, so the studio keeps copies. */
const copyOf = async (file: Blob) => new Blob([await file.arrayBuffer()]);

/** Gathers the scene at `path` and what it names from the pool, and has gltfaim judge it. */
async function open(id: string, path: string, pool: Pool): Promise<Opened | Failure> {
  const files: SceneFiles = {
    id,
    path,
    scene: await copyOf(pool.get(path)!),
    resources: new Map(),
  };
  const { ok, diagnostics } = await check(await bytesOf(files.scene), "[]", { name: path });
  if (!ok) return { diagnostics, missing: [] };

  const container = await readContainer(files.scene);
  const missing: string[] = [];
  for (const uri of externalUris(container.json)) {
    const file = findResource(pool, path, uri);
    if (file) files.resources.set(uri, await copyOf(file));
    else missing.push(uri);
  }
  const { buffers, images } = requiredUris(container.json);
  const missingBuffers = missing.filter((uri) => buffers.has(uri));
  if (missingBuffers.length > 0) return { diagnostics: [], missing: missingBuffers };

  const graph = await readGraph(container, files.resources);
  const contents = await readContents(container, files.resources, graph);
  return { files, graph, contents, missing: missing.filter((uri) => images.has(uri)) };
}

async function solve(
  files: SceneFiles,
  rules: { name: string; text: string },
  nodeCount: number,
): Promise<Solved> {
  const input = await inputOf(files);
  const {
    ok,
    bytes,
    nodes,
    guides = [],
    diagnostics,
  } = await apply(input.bytes, rules.text, {
    ...input.options,
    rulesName: rules.name,
    guides: true,
    explain: nodeCount <= MOST_LISTED,
  });
  if (!ok) return { diagnostics };

  // The page shows what is read back from the very bytes that the command would write.
  const file = new Blob([bytes]);
  const graph = await readGraph(await readContainer(file), files.resources);
  const changed = new Uint8Array(graph.parents.length);
  for (const node of nodes)
    changed[node.index] = Number(node.turned > 0 || node.moved > 0 || node.status === "changed");
  const fix = {
    file,
    graph,
    guides,
    sourceCount: nodes.length,
    changed,
    changedCount: changed.reduce((sum, one) => sum + one, 0),
    nodes: new Map(nodes.slice(0, MOST_LISTED).map((node) => [node.index, node])),
  };
  return { diagnostics, fix };
}

/** Returns what `gltfaim list` says of one node of the input. */
async function describe(files: SceneFiles, node: number) {
  const { bytes, options } = await inputOf(files);
  const { nodes } = await list(bytes, { ...options, source: `{index: ${node}}` });
  return nodes[0];
}

const service = { open, solve, describe };
export type Service = typeof service;
expose(service);
