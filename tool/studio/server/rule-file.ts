import { constants } from "node:fs";
import { access, readFile, stat } from "node:fs/promises";
import { dirname } from "node:path";

import { writeFile } from "atomically";

import { SCENE_EXTENSION } from "../shared/gltf.ts";
import { type DiskFile, NO_VERSION } from "../shared/launch.ts";
import { causeOf, errorCode, Refusal } from "./refusal.ts";
import { versionOf } from "./version.ts";

/** The rule file that the studio was started on. It is the one file that the studio writes. */
export class RuleFile {
  #lastSave: Promise<unknown> = Promise.resolve();

  private constructor(readonly path: string) {}

  /** The file need not exist yet, but its folder must. */
  static async open(path: string) {
    if (SCENE_EXTENSION.test(path)) throw new Refusal(path, "it is a scene, not a rule file");
    const file = new RuleFile(path);
    try {
      if (!(await file.read())) await access(dirname(path));
    } catch (error) {
      throw new Refusal(path, `cannot read it: ${causeOf(error)}`);
    }
    return file;
  }

  /** Returns nothing if there is no such file. */
  async read() {
    try {
      if (!(await stat(this.path)).isFile()) throw new Error("it is not a file");
      const bytes = await readFile(this.path);
      return { bytes, version: versionOf(bytes) };
    } catch (error) {
      if (errorCode(error) === "ENOENT") return undefined;
      throw error;
    }
  }

  async describe(): Promise<DiskFile> {
    const file = await this.read().catch(() => undefined);
    return { path: this.path, version: file?.version ?? null };
  }

  /** Returns the new version, or nothing if the file is no longer the version to be replaced. */
  save(bytes: Uint8Array, replaced: string): Promise<string | undefined> {
    const write = async () => {
      const present = await this.read();
      if ((present?.version ?? NO_VERSION) !== replaced) return undefined;
      if (present) await access(this.path, constants.W_OK);
      await writeFile(this.path, bytes, { timeout: 1000 });
      return versionOf(bytes);
    };
    // Saves take turns, so that of two from one version the second is refused.
    return (this.#lastSave = this.#lastSave.then(write, write));
  }
}
