// A rule file's text, read for the form: where each rule stands, and what its keys hold.

import { type Document, isMap, isScalar, isSeq, type Pair, type ParsedNode } from "yaml";
import type { YAMLMap, YAMLSeq } from "yaml";

import { findMode, type Mode } from "./schema.ts";
import { type Dialect, isMapping, lookUp, type Mapping, parseYaml, sameWord } from "./value.ts";

export type MapNode = YAMLMap.Parsed;
export type ListNode = YAMLSeq.Parsed;
export type PairNode = Pair<ParsedNode, ParsedNode | null>;

/** A rule, or the file's `defaults`. */
export interface Entry {
  node: ParsedNode;
  /** Its keys, with aliases and merges resolved. */
  values: Mapping;
  /** What it takes from `defaults`. */
  inherited: Mapping;
  mode?: Mode;
}

export interface RuleFile {
  text: string;
  dialect: Dialect;
  /** If false, the text is not YAML in the outline of a rule file, and the form cannot edit it. */
  isReadable: boolean;
  root: ParsedNode | null;
  list?: ListNode;
  defaults?: Entry;
  rules: Entry[];
}

export const findPair = (map: ParsedNode | null | undefined, key: string): PairNode | undefined =>
  isMap(map)
    ? map.items.find((pair) => isScalar(pair.key) && sameWord(pair.key.value, key))
    : undefined;

export const isBlank = (node: ParsedNode | null | undefined) =>
  !node || node.range[0] === node.range[1];

function dialectOf(text: string): Dialect {
  try {
    JSON.parse(text);
    return "json";
  } catch {
    return "yaml";
  }
}

function entryOf(node: ParsedNode, document: Document, inherited: Mapping): Entry {
  const resolved: unknown = node.toJS(document);
  const values = isMapping(resolved) ? resolved : {};
  const mode = findMode(lookUp(values, "mode") ?? lookUp(inherited, "mode"));
  return { node, values, inherited, mode };
}

export function readRuleFile(text: string): RuleFile {
  const document = parseYaml(text);
  const root = document.contents;
  const unreadable: RuleFile = {
    text,
    dialect: dialectOf(text),
    isReadable: false,
    root,
    rules: [],
  };
  const list = isMap(root) ? findPair(root, "rules")?.value : root;
  if (document.errors.length > 0 || !(isSeq(list) || isBlank(list))) return unreadable;
  try {
    const given = findPair(root, "defaults")?.value;
    const defaults = given ? entryOf(given, document, {}) : undefined;
    if (!isSeq(list)) return { ...unreadable, isReadable: true, defaults };
    const rules = list.items.map((rule) => entryOf(rule, document, defaults?.values ?? {}));
    return { ...unreadable, isReadable: true, list, defaults, rules };
  } catch {
    return unreadable; // An alias has no anchor, or expands too far.
  }
}

/** Whether there is nothing to solve yet, which the studio does not hold against its user. */
export function isEmpty({ isReadable, root, rules }: RuleFile) {
  const outline = ["defaults", "rules"].filter((key) => findPair(root, key));
  return isReadable && rules.length === 0 && (!isMap(root) || root.items.length === outline.length);
}

export const valueOf = (entry: Entry, key: string) =>
  lookUp(entry.values, key) ?? lookUp(entry.inherited, key);

export const holds = (node: ParsedNode, offset: number) =>
  offset >= node.range[0] && offset < node.range[2];

/** Returns the name of the entry's own key whose text holds the offset. */
export function keyAt({ node }: Entry, offset: number): string | undefined {
  const pair = isMap(node) && node.items.findLast(({ key }) => key.range[0] <= offset);
  return pair && holds(node, offset) && isScalar(pair.key) ? String(pair.key.value) : undefined;
}
