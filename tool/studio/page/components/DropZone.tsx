import { useSignal } from "@preact/signals";
import { FileUp } from "lucide-preact";
import { useEffect } from "preact/hooks";

import { poolOfDrop } from "../files/pool.ts";
import { causeOf, notify } from "../state/feedback.ts";
import { dialog } from "../state/layout.ts";
import { openFiles } from "../state/open.ts";

function take(transfer: DataTransfer) {
  dialog.value = undefined;
  poolOfDrop(transfer).then(openFiles, (error) => {
    const title = "The files could not be read";
    notify({ topic: "scene", tone: "error", title, lines: [causeOf(error)] });
  });
}

/** The whole window takes files, before the text editor can take them as text. */
export function DropZone() {
  const depth = useSignal(0);
  useEffect(() => {
    const ending = new AbortController();
    const on = (
      type: `drag${"enter" | "leave" | "over"}` | "drop",
      run?: (t: DataTransfer) => void,
    ) => {
      const handle = (event: DragEvent) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        event.stopPropagation();
        run?.(event.dataTransfer);
      };
      addEventListener(type, handle, { capture: true, signal: ending.signal });
    };
    on("dragenter", () => ++depth.value);
    on("dragleave", () => --depth.value);
    on("dragover");
    on("drop", (transfer) => {
      depth.value = 0;
      take(transfer);
    });
    return () => ending.abort();
  }, [depth]);
  return depth.value > 0 ? (
    <div class="drop-zone">
      <FileUp size={40} />
      Drop to open
    </div>
  ) : null;
}
