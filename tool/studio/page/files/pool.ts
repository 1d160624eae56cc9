// The files that were dropped, chosen or fetched together, among which a scene finds its own.

import { pathOfUri } from "../../shared/gltf.ts";

/** They are keyed by path, with `/` between the folders. */
export type Pool = Map<string, Blob>;

export const baseName = (path: string) => path.slice(path.search(/[^/\\]*$/));

/** Returns the path that a scene's URI leads to. A `..` stops at the top. */
export function resourcePath(scene: string, uri: string): string | undefined {
  const spelled = pathOfUri(uri);
  if (spelled === undefined) return undefined;
  const steps = scene.split(/[/\\]/).slice(0, -1);
  for (const step of spelled.split("/")) {
    if (step === "..") steps.pop();
    else if (step !== "." && step !== "") steps.push(step);
  }
  return steps.join("/");
}

/** Files are often dropped without their folders, so a loose file of the right name will do. */
export function findResource(pool: Pool, scene: string, uri: string): Blob | undefined {
  const path = resourcePath(scene, uri);
  return path === undefined ? undefined : (pool.get(path) ?? pool.get(baseName(path)));
}

async function addEntry(pool: Pool, entry: FileSystemEntry): Promise<void> {
  if (entry.isFile) {
    const file = await new Promise<File>((...ends) => (entry as FileSystemFileEntry).file(...ends));
    pool.set(entry.fullPath.slice(1), file);
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const nextBatch = () => new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
  for (let batch; (batch = await nextBatch()).length > 0;) {
    await Promise.all(batch.map((child) => addEntry(pool, child)));
  }
}

export const poolOfFiles = (files: Iterable<File>): Pool =>
  new Map([...files].map((file) => [file.webkitRelativePath || file.name, file]));

/** It must be called while the drop is being handled. */
export async function poolOfDrop({ items, files }: DataTransfer): Promise<Pool> {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return poolOfFiles(files);
  const pool: Pool = new Map();
  await Promise.all(entries.map((entry) => addEntry(pool, entry)));
  return pool;
}
