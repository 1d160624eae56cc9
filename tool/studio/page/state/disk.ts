// Started on files, the page follows them on disk and saves the rules back.

import { computed, signal } from "@preact/signals";

import type { DiskFile, Launch } from "../../shared/launch.ts";
import { baseName } from "../files/pool.ts";
import { fetchLaunch, fetchRules, fetchScene, putRules } from "../files/server.ts";
import { decodeRules } from "../rules/encoding.ts";
import { replaceRules, rulesAsFile, rulesPath, ruleText } from "./document.ts";
import { ask, causeOf, dismiss, notify } from "./feedback.ts";
import { openScene, scene } from "./scene.ts";

/** The rule file as the page last read or wrote it. */
export interface DiskRules {
  version: string | null;
  text: string;
}

const POLL_MS = 700;

export const diskRules = signal<DiskRules>();
export const isUnsaved = computed(() => diskRules.value && diskRules.value.text !== ruleText.value);

const seen: { scene?: string | null; rules?: string | null } = {};
let isLost = false;
let lastStep = Promise.resolve();

/** Looks at the rule file and saves take turns, so that a save is not taken for another's change. */
const inTurn = (step: () => Promise<void>) => (lastStep = lastStep.then(step, step));

const rulesName = () => baseName(rulesPath.peek());

async function loadRules(onlyIfSaved = false) {
  try {
    const { file, version } = await fetchRules();
    const rules = await decodeRules(file);
    if (onlyIfSaved && isUnsaved.peek() && rules.text !== ruleText.peek()) return offerToLoad();
    replaceRules(rules);
    diskRules.value = { version, text: rules.text };
    dismiss("disk");
  } catch (error) {
    const title = `${rulesName()} could not be read`;
    notify({ topic: "disk", tone: "error", title, lines: [causeOf(error)] });
  }
}

function offerToLoad() {
  notify({
    topic: "disk",
    tone: "warning",
    title: `${rulesName()} has changed on disk`,
    lines: ["Your unsaved edits are still here."],
    action: { label: "Load the file", run: () => void loadRules() },
  });
}

async function followRules({ version }: DiskFile) {
  if (version === seen.rules) return;
  seen.rules = version;
  if (version === diskRules.peek()?.version) return;
  if (version !== null) return loadRules(true);
  diskRules.value = { version, text: "" };
}

async function followScene(file: NonNullable<Launch["scene"]>) {
  if (file.version === seen.scene || scene.peek()?.isFromDisk === false) return;
  seen.scene = file.version;
  await openScene(file.path, () => fetchScene(file), true);
}

async function poll() {
  try {
    const launch = await fetchLaunch();
    if (isLost) dismiss("server");
    isLost = false;
    if (launch?.rules) await followRules(launch.rules);
    if (launch?.scene) void followScene(launch.scene);
  } catch {
    const lines = ["Your work stays in this page, and Export still works."];
    if (!isLost)
      notify({ topic: "server", tone: "warning", title: "The server has stopped", lines });
    isLost = true;
  }
}

/** Resolves once the files have been read for the first time. */
export async function followDisk(launch: Launch) {
  if (launch.rules) {
    rulesPath.value = launch.rules.path;
    diskRules.value = diskRules.peek() ?? { version: null, text: "" };
    await followRules(launch.rules);
  }
  if (launch.scene) await followScene(launch.scene);
  const later = () => setTimeout(() => void inTurn(poll).then(later), POLL_MS);
  if (launch.rules ?? launch.scene) later();
}

async function save(replaced: string | null): Promise<void> {
  const text = ruleText.peek();
  const version = await putRules(rulesAsFile(), replaced);
  if (version !== null) {
    diskRules.value = { version, text };
    return notify({ topic: "disk", tone: "success", title: `Saved ${rulesName()}` });
  }
  const present = (await fetchLaunch())?.rules?.version ?? null;
  if (present === null) return save(null);
  const [overwrite, load] = ["Overwrite it", "Load the file"];
  const choice = await ask(
    `${rulesName()} is newer on disk`,
    "It has changed since the studio read it. If you load it, Undo brings your edits back.",
    [overwrite, load],
  );
  if (choice === overwrite) await save(present);
  if (choice === load) await loadRules();
}

export const saveRules = () =>
  inTurn(() =>
    save(diskRules.peek()?.version ?? null).catch((error) => {
      const title = `${rulesName()} was not saved`;
      notify({ topic: "disk", tone: "error", title, lines: [causeOf(error)] });
    }),
  );
