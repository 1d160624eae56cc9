import { setDiagnostics } from "@codemirror/lint";
import { useSignalEffect } from "@preact/signals";
import { FileText } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { baseName } from "../../files/pool.ts";
import { diskRules, isUnsaved } from "../../state/disk.ts";
import { editor, rulesPath } from "../../state/document.ts";
import { type Problem, problems, status } from "../../state/solution.ts";

function underline(found: Problem[]) {
  const { state } = editor;
  const marks = found.flatMap(({ place, severity, message, hint }) => {
    if (!place) return [];
    const from = Math.min(place.offset, state.doc.length);
    const [token = ""] =
      /^("[^"]*"|[^\s,:]+)/.exec(state.sliceDoc(from, state.doc.lineAt(from).to)) ?? [];
    const level = severity === "note" ? ("info" as const) : severity;
    return {
      from,
      to: from + token.length,
      severity: level,
      message: `${message}\n${hint}`.trim(),
    };
  });
  editor.dispatch(setDiagnostics(state, marks));
}

export function Editor() {
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => host.current?.append(editor.dom), []);
  useSignalEffect(() => {
    // Until a solve ends, the editor moves its old marks along with the text.
    if (status.value !== "solving") underline(problems.value);
  });
  return (
    <div class="editor">
      <p class="editor-title" title={rulesPath.value}>
        <FileText />
        <span class="name">{baseName(rulesPath.value)}</span>
        {diskRules.value && (
          <span class="aside">{isUnsaved.value ? "Not saved" : "No changes"}</span>
        )}
      </p>
      <div ref={host} class="editor-host" />
    </div>
  );
}
