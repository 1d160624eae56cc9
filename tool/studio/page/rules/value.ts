// The values of a rule's keys, and their spelling on one line.

import { parseDocument } from "yaml";

/** Each scalar is kept as its text, since gltfaim takes `007` and `no` as names. */
export type Value = string | Value[] | Mapping;
export interface Mapping {
  [key: string]: Value | undefined;
}

export const isMapping = (value: unknown): value is Mapping =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Keys and keywords ignore case, `_`, spaces, and `-` unless it is a sign. */
export const canonical = (word: string) => word.toLowerCase().replace(/(?!^)[-_ ]/g, "");
export const sameWord = (a: unknown, b: string) =>
  typeof a === "string" && canonical(a) === canonical(b);

/** Returns the value of a key, however the mapping spells that. */
export const lookUp = (mapping: Value | undefined, key: string) =>
  isMapping(mapping) ? Object.entries(mapping).find(([own]) => sameWord(own, key))?.[1] : undefined;

export const parseYaml = (text: string) => parseDocument(text, { schema: "failsafe", merge: true });

const PLAIN = /^[+-]?[\p{L}\p{N}_.]([\p{L}\p{N}_./+ -]*[\p{L}\p{N}_.])?$/u;
const JSON_LITERAL = /^(true|false|-?(0|[1-9]\d*)(\.\d+)?(e[+-]?\d+)?)$/;

/** JSON lets these characters stand in a string, and YAML does not. */
const quote = (text: string) =>
  JSON.stringify(text).replace(
    /[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

export type Dialect = "yaml" | "json";

/** Spells a value on one line, so that it can stand in a block or between brackets. */
export function spell(value: Value, dialect: Dialect = "yaml"): string {
  if (typeof value === "string") {
    return (dialect === "json" ? JSON_LITERAL : PLAIN).test(value) ? value : quote(value);
  }
  if (Array.isArray(value)) return `[${value.map((item) => spell(item, dialect)).join(", ")}]`;
  return `{ ${spellPairs(value, dialect).join(", ")} }`;
}

export const spellPairs = (mapping: Mapping, dialect: Dialect = "yaml") =>
  Object.entries(mapping).flatMap(([key, value]) =>
    value === undefined ? [] : `${spell(key, dialect)}: ${spell(value, dialect)}`,
  );

/** Reads what was typed as a flag's value is read: as YAML if it starts with `[` or `{`. */
export function fromTyped(text: string): Value {
  if (!/^[[{"]/.test(text)) return text;
  const document = parseYaml(text);
  return document.errors.length > 0 ? text : (document.toJS() as Value);
}

/** It is the inverse of `fromTyped`. */
export const toTyped = (value: Value) =>
  typeof value === "string" && !/^[[{"\s]|\s$|\p{Cc}/u.test(value) ? value : spell(value);
