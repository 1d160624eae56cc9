// CodeMirror's setup for rule files. Its colours are in the style sheet.

import { autocompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, historyKeymap } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { bracketMatching, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, lintKeymap } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import {
  EditorView,
  highlightActiveLine,
  keymap,
  lineNumbers,
  placeholder,
} from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

import { complete, type SceneNames } from "../../rules/completion.ts";
import { namesWith } from "../../state/picking.ts";
import { scene } from "../../state/scene.ts";

const sceneNames = (): SceneNames => ({
  nodes: namesWith,
  clips: scene.peek()?.graph.clips.map(({ name }) => name) ?? [],
});

/** Tab is left alone, so that the keyboard can leave the editor. */
export const editorFeatures = [
  lintGutter(),
  lineNumbers(),
  highlightActiveLine(),
  yaml(),
  syntaxHighlighting(classHighlighter),
  bracketMatching(),
  closeBrackets(),
  autocompletion({ override: [(context) => complete(context, sceneNames())], icons: false }),
  keymap.of([
    ...closeBracketsKeymap,
    ...defaultKeymap,
    ...historyKeymap,
    ...searchKeymap,
    ...lintKeymap,
  ]),
  placeholder("- source: Lamp\n  target: Statue\n  mode: look-at"),
  EditorView.lineWrapping,
  EditorView.darkTheme.of(true),
  EditorView.contentAttributes.of({ "aria-label": "Rule file", tabindex: "0" }),
];
