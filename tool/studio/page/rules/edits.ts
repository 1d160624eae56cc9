// The form's edits, as small changes to the text. All else stays as it was typed, comments too.

import { isCollection, isMap, isScalar, isSeq, Lexer, type ParsedNode } from "yaml";

import { type Entry, findPair, isBlank, type ListNode, type MapNode } from "./rule-file.ts";
import type { PairNode, RuleFile } from "./rule-file.ts";
import { isMapping, lookUp, type Mapping, sameWord, spell, spellPairs } from "./value.ts";
import type { Value } from "./value.ts";

export interface Change {
  from: number;
  to?: number;
  insert?: string;
}

const lineStart = (text: string, at: number) => (at === 0 ? 0 : text.lastIndexOf("\n", at - 1) + 1);
const lineEnd = (text: string, at: number) => (text + "\n").indexOf("\n", at);
const indentAt = (text: string, at: number) => " ".repeat(at - lineStart(text, at));
const startsLine = (text: string, at: number) => text.slice(lineStart(text, at), at).trim() === "";
const isBlock = (node: ParsedNode | null) => isCollection(node) && !node.flow;

/** Returns where a node's own text ends, before any comment or line break. */
function endOf(text: string, node: ParsedNode): number {
  if (isMap(node) && !node.flow) return pairEnd(text, node.items.at(-1)!);
  if (isSeq(node) && !node.flow) return endOf(text, node.items.at(-1)!);
  const [start, end] = node.range;
  return start + text.slice(start, end).trimEnd().length;
}

const pairEnd = (text: string, { key, value }: PairNode) => endOf(text, value ?? key);

/** Replaces a span. Its comments move to the end of the line, so that none is lost. */
function replace(text: string, from: number, to: number, insert = ""): Change[] {
  const comments = [...new Lexer().lex(text.slice(from, to))].filter((t) => t.startsWith("#"));
  const moved = { from: lineEnd(text, to), insert: ` ${comments.join(" ")}` };
  return [{ from, to, insert }, ...(comments.length > 0 ? [moved] : [])];
}

/** Adds an item to a collection in brackets, on its own line if the others have theirs. */
function appendInline(text: string, node: MapNode | ListNode, item: string): Change[] {
  const last = spansOf(text, node).at(-1);
  if (!last) return [{ from: node.range[0] + 1, insert: item }];
  const gap = startsLine(text, last.from) ? `\n${indentAt(text, last.from)}` : " ";
  return [{ from: last.to, insert: `,${gap}${item}` }];
}

function removeInline(text: string, node: MapNode | ListNode, place: number): Change[] {
  const spans = spansOf(text, node);
  const { from, to } = spans[place]!;
  if (spans.length === 1) return replace(text, from, node.range[1] - 1);
  const next = spans[place + 1];
  return next ? replace(text, from, next.from) : replace(text, spans[place - 1]!.to, to);
}

const spansOf = (text: string, node: MapNode | ListNode) =>
  isMap(node)
    ? node.items.map((pair) => ({ from: pair.key.range[0], to: pairEnd(text, pair) }))
    : node.items.map((item) => ({ from: item.range[0], to: endOf(text, item) }));

function addPair({ text, dialect }: RuleFile, map: MapNode, key: string, value: Value): Change[] {
  const pair = spellPairs({ [key]: value }, dialect).join();
  if (map.flow) return appendInline(text, map, pair);
  const indent = indentAt(text, map.items[0]!.key.range[0]);
  return [{ from: lineEnd(text, endOf(text, map)), insert: `\n${indent}${pair}` }];
}

function removePair(text: string, map: MapNode, pair: PairNode): Change[] {
  const place = map.items.indexOf(pair);
  if (map.flow) return removeInline(text, map, place);
  const from = pair.key.range[0];
  const end = pairEnd(text, pair);
  if (map.items.length === 1) return replace(text, from, end, "{}");
  // What follows takes the key's place: its comment, or else the next key.
  const [space = ""] = /^\s*/.exec(text.slice(end)) ?? [];
  const isFollowed = place + 1 < map.items.length || !space.includes("\n");
  if (isFollowed && end + space.length < text.length)
    return replace(text, from, end + space.length);
  return replace(text, lineStart(text, from) - 1, end);
}

function replaceValue({ text, dialect }: RuleFile, pair: PairNode, value: Value): Change[] {
  const spelled = spell(value, dialect);
  const end = pairEnd(text, pair);
  if (isBlank(pair.value)) {
    const gap = text[end] === "#" ? " " : "";
    return [{ from: pair.key.range[1], to: end, insert: `: ${spelled}${gap}` }];
  }
  if (!isBlock(pair.value)) return replace(text, pair.value!.range[0], end, spelled);
  const anchor = pair.value?.anchor ? `&${pair.value.anchor} ` : "";
  return replace(text, pair.key.range[1], end, `: ${anchor}${spelled}`);
}

/** Changes as little of a mapping as it takes to give its key the value, or to remove the key. */
function setIn(file: RuleFile, map: MapNode, key: string, value: Value | undefined): Change[] {
  const pair = findPair(map, key);
  if (value === undefined) return pair ? removePair(file.text, map, pair) : [];
  if (!pair) return addPair(file, map, key, value);
  if (isMap(pair.value) && isMapping(value)) {
    const inner = pair.value;
    const old = inner.toJSON() as Mapping;
    const names = [...Object.keys(old), ...Object.keys(value).filter((k) => !findPair(inner, k))];
    const [changed, ...others] = names.filter(
      (name) => JSON.stringify(lookUp(old, name)) !== JSON.stringify(lookUp(value, name)),
    );
    if (changed && others.length === 0) return setIn(file, inner, changed, lookUp(value, changed));
  }
  return replaceValue(file, pair, value);
}

/** Gives a rule's key a value, or with none, removes it. */
export function setKey(file: RuleFile, entry: Entry, key: string, value?: Value): Change[] {
  const { text, dialect } = file;
  const { node } = entry;
  if (isMap(node)) return setIn(file, node, key, value);
  // An alias or a blank stands for the rule, so it is written out.
  const others = Object.entries(entry.values).filter(([own]) => !sameWord(own, key));
  const spelled = spell({ ...Object.fromEntries(others), [key]: value }, dialect);
  const gap = isBlank(node) ? " " : "";
  return replace(
    text,
    node.range[0],
    endOf(text, node),
    gap + spelled + (isScalar(node) ? gap : ""),
  );
}

/** Returns the span of a rule in a block list, from its dash to the end of its last line. */
function blockSpan(text: string, { node }: Entry) {
  const dashes = [...text.slice(0, node.range[0]).matchAll(/^ *-(?=\s|$)/gm)];
  const dash = dashes.at(-1)!;
  return { from: dash.index + dash[0].length - 1, to: lineEnd(text, endOf(text, node)) };
}

export function addRule(file: RuleFile, rule: Mapping): Change[] {
  const { text, dialect, root, list, rules } = file;
  const block = (indent: string) => `${indent}- ${spellPairs(rule).join(`\n${indent}  `)}`;
  if (list?.flow) return appendInline(text, list, spell(rule, dialect));
  if (list) {
    const { from, to } = blockSpan(text, rules.at(-1)!);
    return [{ from: to, insert: `\n\n${block(indentAt(text, from))}` }];
  }
  if (isMap(root) && root.flow) return setIn(file, root, "rules", [rule]);
  const pair = findPair(root, "rules");
  if (pair) return [{ from: lineEnd(text, pair.key.range[1]), insert: `\n${block("  ")}` }];
  const gap = text === "" || text.endsWith("\n") ? "" : "\n";
  return [{ from: text.length, insert: `${gap}rules:\n${block("  ")}\n` }];
}

/** The comments within the rule go with it, and those above it stay. */
export function removeRule({ text, list, rules }: RuleFile, place: number): Change[] {
  if (list?.flow) return removeInline(text, list, place);
  const { from, to } = blockSpan(text, rules[place]!);
  const above = text.slice(0, from).trimEnd().length;
  if (place > 0) return [{ from: above, to }];
  const [below = ""] = /^( *\n)*/.exec(text.slice(to)) ?? [];
  return [{ from: lineStart(text, from), to: to + below.length }];
}

/** Exchanges a rule with the next. The comments just above each go with it. */
export function swapRules({ text, list, rules }: RuleFile, place: number): Change[] {
  const spanOf = (at: number) => {
    if (list?.flow) return spansOf(text, list)[at]!;
    const { from, to } = blockSpan(text, rules[at]!);
    const start = lineStart(text, from);
    const heading = new RegExp(`(?<=\\n)(${indentAt(text, from)}#.*\\n)+$`).exec(
      text.slice(0, start),
    );
    return { from: heading?.index ?? start, to };
  };
  const [first, second] = [spanOf(place), spanOf(place + 1)];
  return [
    { ...first, insert: text.slice(second.from, second.to) },
    { ...second, insert: text.slice(first.from, first.to) },
  ];
}
