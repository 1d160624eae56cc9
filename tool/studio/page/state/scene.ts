// The open scene. It is replaced only once another has opened, so a bad file costs nothing.

import { batch, signal } from "@preact/signals";

import { baseName, type Pool } from "../files/pool.ts";
import { Solver, Stopped } from "../solver/client.ts";
import type { Failure, Opened } from "../solver/types.ts";
import { type Library, loadLibrary } from "../viewer/library.ts";
import { type Activity, causeOf, dismiss, notify, sentence } from "./feedback.ts";

export interface Scene extends Opened {
  library: Library;
  /** Whether the server gave it, so that it follows the disk. */
  isFromDisk: boolean;
}

export const solver = new Solver();
export const scene = signal<Scene>();
export const opening = signal<Activity>();

/** A scene that could not open for want of files, which the next drop may bring. */
export const incomplete = signal<{ path: string; pool: Pool }>();

let attempt: AbortController | undefined;

function listed(uris: string[]) {
  const MOST = 4;
  const others = uris.length > MOST ? [`${uris.length - MOST} more`] : [];
  return new Intl.ListFormat("en").format([...uris.slice(0, MOST), ...others]);
}

function reasonsFor({ diagnostics, missing }: Failure, isFromDisk: boolean) {
  if (missing.length === 0) {
    const errors = diagnostics.filter(({ severity }) => severity === "error").slice(0, 3);
    return errors.map(({ where, message, hint }) =>
      [
        sentence(message),
        /:(\/.*)$/.exec(where)?.[1]?.replace(/.*/, "It is at $&."),
        hint && sentence(hint),
      ]
        .filter(Boolean)
        .join(" "),
    );
  }
  return [
    `It needs ${listed(missing)}.`,
    isFromDisk
      ? "Files are read only below the scene's folder and the working folder."
      : "Drop what is missing here, or open the whole folder.",
  ];
}

/** `gather` gives the scene at `path`, and what it names. It resolves to whether the scene opened. */
export async function openScene(path: string, gather: () => Promise<Pool>, isFromDisk = false) {
  attempt?.abort(new Stopped());
  const own = (attempt = new AbortController());
  const name = baseName(path);
  const startedAt = performance.now();
  const stop = () => {
    own.abort(new Stopped());
    solver.stop();
  };
  const report = (label: string, share?: number) => {
    own.signal.throwIfAborted();
    opening.value = { label, startedAt, share, stop };
  };
  const refuse = (lines: string[]) => {
    notify({ topic: "scene", tone: "error", title: `${name} could not be opened`, lines });
    return false;
  };

  try {
    report(`Reading ${name}`);
    const pool = await gather();
    report(`Reading ${name}`);
    if (solver.isBusy) solver.stop();
    const id = `${Date.now()}-${Math.random()}`;
    const opened = await solver.run(async (service) => service.open(id, path, pool));
    own.signal.throwIfAborted();
    incomplete.value = opened.missing.length > 0 && !isFromDisk ? { path, pool } : undefined;
    if (!("files" in opened)) return refuse(reasonsFor(opened, isFromDisk));

    const library = await loadLibrary(opened, (share) => report("Loading meshes", share));
    batch(() => {
      scene.value = { ...opened, library, isFromDisk };
      dismiss("scene");
      if (opened.missing.length === 0) return;
      const lines = [`It is shown without ${listed(opened.missing)}. Rules work as usual.`];
      notify({ topic: "scene", tone: "warning", title: `${name} lacks images`, lines });
    });
    return true;
  } catch (error) {
    return error instanceof Stopped ? false : refuse([causeOf(error)]);
  } finally {
    if (attempt === own) opening.value = undefined;
  }
}
