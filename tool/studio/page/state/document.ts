// The rule file. Its text is the one document: the form edits it too, so one history serves both.

import { history, historyField, isolateHistory, redoDepth, undoDepth } from "@codemirror/commands";
import { Compartment, EditorState, type Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { computed, signal } from "@preact/signals";

import type { Change } from "../rules/edits.ts";
import { encodeRules, type RuleText } from "../rules/encoding.ts";
import { holds, readRuleFile, type RuleFile } from "../rules/rule-file.ts";

export const DEFAULT_RULES_PATH = "rules.yaml";

const features = new Compartment();
const extensions = (own: Extension) => [history(), features.of(own)];

export const editorState = signal(EditorState.create({ extensions: extensions([]) }));
export const editor = new EditorView({
  state: editorState.peek(),
  dispatchTransactions(transactions, view) {
    view.update(transactions);
    editorState.value = view.state;
    if (transactions.some(({ selection }) => selection)) openRuleAt(view.state.selection.main.head);
  },
});

export const rulesPath = signal(DEFAULT_RULES_PATH);
export const newline = signal("\n");
const doc = computed(() => editorState.value.doc);
export const ruleText = computed(() => doc.value.toString());
export const ruleFile = computed(() => readRuleFile(ruleText.value));
export const canUndo = computed(() => undoDepth(editorState.value) > 0);
export const canRedo = computed(() => redoDepth(editorState.value) > 0);

/** The rule that the form has open, by its place in the file. */
export const openRule = signal<number | "defaults">();

export const rulesAsFile = () => encodeRules({ text: ruleText.value, newline: newline.value });

/** Makes one step of the history, and brings it into view. */
export function edit(change: (file: RuleFile) => Change[]) {
  const changes = change(ruleFile.peek());
  const [first] = changes;
  if (!first) return;
  editor.dispatch({
    changes,
    annotations: isolateHistory.of("full"),
    effects: EditorView.scrollIntoView(first.from + (first.insert?.length ?? 0), { yMargin: 24 }),
  });
}

/** Takes another text, as a step that can be undone, unless there was nothing before it. */
export function replaceRules({ text, newline: ending }: RuleText) {
  newline.value = ending;
  if (text === ruleText.peek()) return;
  if (ruleText.peek() === "" && !canUndo.peek() && !canRedo.peek()) {
    restoreEditor(EditorState.create({ doc: text }).toJSON());
  } else {
    const changes = { from: 0, to: editor.state.doc.length, insert: text };
    editor.dispatch({ changes, annotations: isolateHistory.of("full") });
  }
  openRule.value = ruleFile.peek().rules.length > 0 ? 0 : undefined;
}

/** The blank lines and comments after a rule count as part of it. */
export function openRuleAt(offset: number) {
  const { rules, defaults } = ruleFile.peek();
  const place = rules.findLastIndex(({ node }) => node.range && node.range[0] <= offset);
  if (defaults && holds(defaults.node, offset)) openRule.value = "defaults";
  else if (place >= 0) openRule.value = place;
}

export const setFeatures = (own: Extension) =>
  editor.dispatch({ effects: features.reconfigure(own) });

export const savedEditor = (): unknown => editor.state.toJSON({ history: historyField });

export function restoreEditor(saved: unknown) {
  const config = { extensions: extensions(features.get(editor.state) ?? []) };
  editor.setState(EditorState.fromJSON(saved, config, { history: historyField }));
  editorState.value = editor.state;
}
