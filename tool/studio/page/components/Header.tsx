import { redo, undo } from "@codemirror/commands";
import { CircleQuestionMark, Download, FolderOpen, Redo2, Save, Undo2 } from "lucide-preact";

import { baseName } from "../files/pool.ts";
import { diskRules, isUnsaved, saveRules } from "../state/disk.ts";
import { canRedo, canUndo, editor } from "../state/document.ts";
import { dialog } from "../state/layout.ts";
import { scene } from "../state/scene.ts";
import { Button, IconButton } from "./controls/Button.tsx";

function SceneActions() {
  return (
    <>
      <IconButton
        icon={Undo2}
        label="Undo"
        disabled={!canUndo.value}
        onClick={() => undo(editor)}
      />
      <IconButton
        icon={Redo2}
        label="Redo"
        disabled={!canRedo.value}
        onClick={() => redo(editor)}
      />
      <span class="divider" />
      <Button icon={FolderOpen} onClick={() => (dialog.value = "open")}>
        Open
      </Button>
      {diskRules.value && (
        <Button icon={Save} disabled={!isUnsaved.value} onClick={() => void saveRules()}>
          Save rules
        </Button>
      )}
      <Button icon={Download} isPrimary onClick={() => (dialog.value = "export")}>
        Export
      </Button>
    </>
  );
}

export function Header() {
  const path = scene.value?.files.path;
  return (
    <header class="header">
      <h1>
        <img src="icon.svg" alt="" width={22} height={22} />
        gltfaim <span>studio</span>
      </h1>
      <p class="file-name" title={path}>
        {path && baseName(path)}
      </p>
      {scene.value && <SceneActions />}
      <IconButton icon={CircleQuestionMark} label="Help" onClick={() => (dialog.value = "help")} />
    </header>
  );
}
