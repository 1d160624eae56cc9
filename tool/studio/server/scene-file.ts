import { constants, openAsBlob } from "node:fs";
import { access, realpath, stat } from "node:fs/promises";
import { dirname, isAbsolute, relative, resolve, sep } from "node:path";

import { externalUris, pathOfUri, readContainer, SCENE_EXTENSION } from "../shared/gltf.ts";
import type { Launch } from "../shared/launch.ts";
import { causeOf, Refusal } from "./refusal.ts";
import { versionOf } from "./version.ts";

/** Returns what tells one state of a regular file from the next, or nothing if there is none. */
async function stampOf(path: string) {
  const info = await stat(path).catch(() => undefined);
  return info?.isFile() ? `${info.ino} ${info.size} ${info.mtimeMs} ${info.ctimeMs}` : undefined;
}

function isWithin(path: string, folder: string) {
  const way = relative(folder, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

/** The scene that the studio was started on, and the files that it names. None is ever written. */
export class SceneFile {
  #named: { stamp?: string; uris: string[] } = { uris: [] };

  private constructor(readonly path: string) {}

  static async open(path: string) {
    try {
      await access(path, constants.R_OK);
    } catch (error) {
      throw new Refusal(path, `cannot read it: ${causeOf(error)}`);
    }
    if (!SCENE_EXTENSION.test(path) || !(await stampOf(path))) {
      throw new Refusal(path, "the studio opens one .gltf, .glb, .vrm or .vrma file");
    }
    return new SceneFile(path);
  }

  async describe(): Promise<NonNullable<Launch["scene"]>> {
    const stamp = await stampOf(this.path);
    const stamps = [stamp];
    const resources: string[] = [];
    for (const uri of await this.#uris()) {
      const path = await this.#locate(uri);
      if (path === undefined) continue;
      resources.push(uri);
      stamps.push(await stampOf(path));
    }
    return { path: this.path, version: stamp ? versionOf(stamps.join()) : null, resources };
  }

  /** Returns the scene, or with a URI, that resource if the scene names it and it may be read. */
  async read(uri?: string): Promise<Blob | undefined> {
    if (uri !== undefined && !(await this.#uris()).includes(uri)) return undefined;
    const path = uri === undefined ? this.path : await this.#locate(uri);
    return path !== undefined && (await stampOf(path)) ? openAsBlob(path) : undefined;
  }

  /** A damaged scene names nothing. The page says what is wrong with it. */
  async #uris() {
    const stamp = await stampOf(this.path);
    if (stamp === undefined) return [];
    if (stamp !== this.#named.stamp) {
      const read = async () =>
        externalUris((await readContainer(await openAsBlob(this.path))).json);
      this.#named = { stamp, uris: await read().catch(() => []) };
    }
    return this.#named.uris;
  }

  /** As the program does, it reads only below the working folder and the scene's own. */
  async #locate(uri: string) {
    try {
      const spelled = pathOfUri(uri);
      if (spelled === undefined) return undefined;
      const path = await realpath(resolve(dirname(this.path), spelled));
      const folders = await Promise.all([realpath("."), realpath(dirname(this.path))]);
      const isAllowed = folders.some((folder) => isWithin(path, folder));
      return isAllowed && (await stampOf(path)) ? path : undefined;
    } catch {
      return undefined;
    }
  }
}
