import { useSignal } from "@preact/signals";
import { Check, Copy, Download, TriangleAlert } from "lucide-preact";
import { useRef } from "preact/hooks";

import { archiveOf, commandFor, download, fixedPath } from "../../files/export.ts";
import { baseName } from "../../files/pool.ts";
import { diskRules, isUnsaved } from "../../state/disk.ts";
import { rulesAsFile, rulesPath } from "../../state/document.ts";
import type { Scene } from "../../state/scene.ts";
import { fix, isFixCurrent, status } from "../../state/solution.ts";
import { Button } from "../controls/Button.tsx";
import { counted } from "../words.ts";

const OBSTACLES = {
  empty: "There is no rule yet, so there is nothing to fix.",
  failed: "The rules have an error, so there is no fixed scene.",
  stopped: "Solving was stopped, so there is no fixed scene.",
  solving: "The rules are still being solved.",
  solved: undefined,
};

interface ItemProps {
  name: string;
  about: string;
  action: string;
  isPrimary?: boolean;
  /** Without it, the file cannot be had now. */
  run?: () => void;
}

function Item({ name, about, action, isPrimary, run }: ItemProps) {
  return (
    <li>
      <div>
        <strong>{name}</strong>
        <p>{about}</p>
      </div>
      <Button icon={Download} isPrimary={isPrimary} disabled={!run} onClick={run}>
        {action}
      </Button>
    </li>
  );
}

function Command({ text }: { text: string }) {
  const isCopied = useSignal(false);
  const code = useRef<HTMLElement>(null);
  const copy = async () => {
    // Where the clipboard is barred, the text is at least left selected.
    getSelection()?.selectAllChildren(code.current!);
    await navigator.clipboard.writeText(text);
    isCopied.value = true;
  };
  return (
    <div class="command">
      <code ref={code}>{text}</code>
      <Button
        icon={isCopied.value ? Check : Copy}
        onClick={() => void copy().catch(() => undefined)}
      >
        {isCopied.value ? "Copied" : "Copy"}
      </Button>
    </div>
  );
}

export function Export({ scene: { files, isFromDisk } }: { scene: Scene }) {
  const fixed = isFixCurrent.value ? fix.value : undefined;
  const output = fixedPath(files.path);
  const rules = rulesPath.value;
  const archive = baseName(files.path).replace(/\.\w+$/, ".zip");
  const beside =
    files.resources.size > 0 ? " Put it beside the original, whose files it shares." : "";
  const downloadAll = async (file: Blob) =>
    download(
      archive,
      await archiveOf(files, [
        [output, file],
        [rules, rulesAsFile()],
      ]),
    );
  return (
    <>
      {OBSTACLES[status.value] && (
        <p class="obstacle" role="status">
          <TriangleAlert class="warning" /> {OBSTACLES[status.value]}
        </p>
      )}
      <ul class="exports">
        <Item
          name={baseName(output)}
          about={
            fixed
              ? `The scene, with ${counted(fixed.changedCount, "node")} changed.${beside}`
              : "The fixed scene."
          }
          action="Download scene"
          isPrimary
          run={fixed && (() => download(output, fixed.file))}
        />
        <Item
          name={baseName(rules)}
          about="The rules, to repeat the fix on each new export."
          action="Download rules"
          run={() => download(rules, rulesAsFile())}
        />
        {!isFromDisk && !diskRules.value && (
          <Item
            name={archive}
            about="Both, with the original scene and its files."
            action="Download all"
            run={fixed && (() => void downloadAll(fixed.file))}
          />
        )}
      </ul>
      <h3>This command gives the same bytes{isUnsaved.value && ", once you save the rules"}</h3>
      <Command text={commandFor(files.path, rules)} />
    </>
  );
}
