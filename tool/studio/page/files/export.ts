// What one leaves with: the fixed scene, the rule file, and the command that gives the same bytes.

import { zipSync } from "fflate";
import { quote } from "shlex";

import type { SceneFiles } from "../solver/types.ts";
import { baseName, resourcePath } from "./pool.ts";

/** The fixed scene belongs beside its input, where its URIs still hold. */
export const fixedPath = (scene: string) => scene.replace(/(\.fixed)?(\.\w+)$/, "$1.fixed$2");

function shellWord(path: string) {
  const word = path.startsWith("-") ? `./${path}` : path;
  if (!navigator.userAgent.includes("Windows")) return quote(word);
  return /^[\w.:/\\-]+$/.test(word) ? word : `"${word}"`;
}

export const commandFor = (scene: string, rules: string) =>
  `npx gltfaim apply ${shellWord(scene)} -r ${shellWord(rules)} -o ${shellWord(fixedPath(scene))}`;

export function download(path: string, file: Blob) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = baseName(path);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Packs the scene, what it names and the other files, so that the command runs where they unpack. */
export async function archiveOf({ path, scene, resources }: SceneFiles, others: [string, Blob][]) {
  const named = [...resources].map(
    ([uri, file]) => [resourcePath(path, uri) ?? uri, file] as const,
  );
  const entries = [[path, scene] as const, ...named, ...others].map(
    async ([name, file]) => [name, new Uint8Array(await file.arrayBuffer())] as const,
  );
  const bytes = zipSync(Object.fromEntries(await Promise.all(entries)), { level: 0 });
  return new Blob([bytes as Uint8Array<ArrayBuffer>], { type: "application/zip" });
}
