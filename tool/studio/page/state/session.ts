// Keeps the work in the browser, so that a reload loses nothing. Each tab finds its own work again,
// and a new tab starts from the latest.

import { batch, effect, type Signal } from "@preact/signals";
import { delMany, get, keys, set } from "idb-keyval";

import { resourcePath } from "../files/pool.ts";
import { fetchLaunch } from "../files/server.ts";
import type { SceneFiles } from "../solver/types.ts";
import { diskRules, followDisk } from "./disk.ts";
import {
  editorState,
  newline,
  openRule,
  restoreEditor,
  rulesPath,
  savedEditor,
} from "./document.ts";
import { notify } from "./feedback.ts";
import { layout } from "./layout.ts";
import { openScene, scene } from "./scene.ts";
import * as view from "./view.ts";

type Settings = Record<string, unknown>;

interface Session {
  editor: unknown;
  rules: Settings;
  view: Settings;
  /** The key of a dropped scene's files. One from the disk is read again. */
  scene?: string;
}

const MOST_KEPT_SCENES = 4;
const SCENE_PREFIX = "gltfaim-scene-";

const ruleSignals = { rulesPath, newline, openRule, diskRules, layout };
const { selected, side, camera, orbit, showsGuides, showsLights, clipIndex, time } = view;
const viewSignals = { selected, side, camera, orbit, showsGuides, showsLights, clipIndex, time };

const valuesOf = (signals: Record<string, Signal<unknown>>): Settings =>
  Object.fromEntries(Object.entries(signals).map(([name, one]) => [name, one.peek()]));

function assign(signals: Record<string, Signal<unknown>>, values: Settings) {
  batch(() => {
    for (const [name, one] of Object.entries(signals)) if (name in values) one.value = values[name];
  });
}

let hasWarned = false;

function warnOnce() {
  if (hasWarned) return;
  hasWarned = true;
  const lines = ["It has no room for it, or keeps nothing. Export your work before you reload."];
  notify({ topic: "session", tone: "warning", title: "This browser cannot keep your work", lines });
}

async function keepScene(files: SceneFiles) {
  await set(SCENE_PREFIX + files.id, files);
  const kept = (await keys<string>()).filter((key) => String(key).startsWith(SCENE_PREFIX));
  await delMany(kept.sort().slice(0, -MOST_KEPT_SCENES));
}

async function reopenScene(key: string) {
  const files = await get<SceneFiles>(key).catch(() => undefined);
  if (!files) return;
  const { path, resources } = files;
  const pool = new Map([...resources].map(([uri, file]) => [resourcePath(path, uri) ?? uri, file]));
  await openScene(path, () => Promise.resolve(pool.set(path, files.scene)));
}

function readSession(key: string) {
  try {
    const own = sessionStorage.getItem(key);
    const session = JSON.parse(own ?? localStorage.getItem(key) ?? "null") as Session | null;
    if (session) restoreEditor(session.editor);
    return session ? { ...session, isOwn: own !== null } : undefined;
  } catch {
    return undefined;
  }
}

function keepSession(key: string) {
  const write = () => {
    const dropped = scene.peek()?.isFromDisk === false ? scene.peek() : undefined;
    const session: Session = {
      editor: savedEditor(),
      rules: valuesOf(ruleSignals),
      view: valuesOf(viewSignals),
      scene: dropped && SCENE_PREFIX + dropped.files.id,
    };
    try {
      for (const store of [sessionStorage, localStorage])
        store.setItem(key, JSON.stringify(session));
    } catch {
      warnOnce();
    }
  };
  addEventListener("pagehide", write);
  effect(() => {
    void [editorState.value, diskRules.value, scene.value];
    const timer = setTimeout(write, 500);
    return () => clearTimeout(timer);
  });
  effect(() => {
    if (scene.value?.isFromDisk === false) keepScene(scene.value.files).catch(warnOnce);
  });
}

/** Opens the files that the studio was started on, or else the last work. */
export async function startSession() {
  const launch = await fetchLaunch().catch(() => null);
  const key = `gltfaim-session-${launch?.id ?? location.pathname}`;
  const session = readSession(key);
  if (session) assign(ruleSignals, session.rules);
  if (session?.scene && (session.isOwn || !launch?.scene)) await reopenScene(session.scene);
  if (launch) await followDisk(launch);
  if (session?.isOwn && scene.peek()) assign(viewSignals, session.view);
  keepSession(key);
}
