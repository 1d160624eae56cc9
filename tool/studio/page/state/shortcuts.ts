// Keys that work anywhere in the page. Those of the view and the outline need the focus there.

import { redo, undo } from "@codemirror/commands";

import { diskRules, saveRules } from "./disk.ts";
import { editor } from "./document.ts";
import { dialog } from "./layout.ts";
import { stopPicking } from "./picking.ts";
import { scene } from "./scene.ts";

function save() {
  if (diskRules.peek()) void saveRules();
  else if (scene.peek()) dialog.value = "export";
}

const WITH_CONTROL: Record<string, ((event: KeyboardEvent) => unknown) | undefined> = {
  z: ({ shiftKey }) => (shiftKey ? redo : undo)(editor),
  y: () => redo(editor),
  s: save,
};

/** A field with text that is not yet in the rules keeps Undo for itself. */
const isBeingTyped = (target: EventTarget | null) =>
  target instanceof HTMLInputElement && (target.type === "search" || "draft" in target.dataset);

export function listenForShortcuts() {
  addEventListener("keydown", (event) => {
    if (event.defaultPrevented || document.querySelector("dialog[open]")) return;
    if (event.key === "Escape") return stopPicking();
    const key = event.key.toLowerCase();
    const run = (event.ctrlKey || event.metaKey) && !event.altKey && WITH_CONTROL[key];
    if (!run || (key !== "s" && isBeingTyped(event.target))) return;
    event.preventDefault();
    if (isBeingTyped(event.target)) event.target?.dispatchEvent(new Event("change"));
    run(event);
  });
}
