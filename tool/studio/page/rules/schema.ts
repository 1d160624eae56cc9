// The modes and their keys, as the schema of rule files gives them.

import schemaJson from "../../../../rules/schema.json";
import { isMapping, sameWord, type Value } from "./value.ts";

interface Schema {
  $ref?: string;
  allOf?: Schema[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  title?: string;
  description?: string;
  type?: string | string[];
  enum?: (string | number | boolean)[];
  const?: string | number | boolean;
  minimum?: number;
  maximum?: number;
  items?: Schema;
  minItems?: number;
  maxItems?: number;
  properties?: Record<string, Schema>;
  required?: string[];
  maxProperties?: number;
}

/** One of the shapes that a value may take. A selector is `nodes`, whichever way it is written. */
export type Shape =
  | { kind: "word"; word: string }
  | { kind: "number"; min?: number; max?: number; isWhole: boolean }
  | { kind: "numbers"; count: number }
  | { kind: "text" }
  | { kind: "nodes" }
  | { kind: "fields"; fields: Field[] }
  | { kind: "list" }
  | { kind: "map" };

export interface Field {
  name: string;
  shapes: Shape[];
}

export interface Key extends Field {
  help: string;
  /** It is prose, such as "the pivot", and is empty if there is no default. */
  fallback: string;
  /** The word that stands for the value in `--help`, such as DEGREES. */
  placeholder: string;
  isRequired: boolean;
  /** Whether most modes take it, with this meaning. */
  isCommon: boolean;
}

export interface Mode {
  name: string;
  spellings: string[];
  purpose: string;
  keys: Key[];
}

const SELECTOR = "#/definitions/selector";

const definition = (reference: string) =>
  reference
    .split("/")
    .slice(1)
    .reduce<unknown>((tree, step) => (tree as Record<string, unknown>)[step], schemaJson) as Schema;

const fieldsOf = ({ properties = {} }: Schema): Field[] =>
  Object.entries(properties).map(([name, schema]) => ({ name, shapes: shapesOf(schema) }));

function shapesOf(schema: Schema): Shape[] {
  if (schema.$ref === SELECTOR) return [{ kind: "nodes" }];
  if (schema.$ref) return shapesOf(definition(schema.$ref));
  const choices = schema.anyOf ?? schema.oneOf ?? schema.allOf;
  if (choices) return distinct(choices.flatMap(shapesOf));
  const words = schema.type === "boolean" ? [true, false] : (schema.enum ?? schema.const);
  if (words !== undefined) return [words].flat().map((word) => ({ kind: "word", word: `${word}` }));
  switch (schema.type) {
    case "number":
    case "integer":
      return [
        {
          kind: "number",
          min: schema.minimum,
          max: schema.maximum,
          isWhole: schema.type === "integer",
        },
      ];
    case "array":
      return schema.items?.type === "number" && schema.maxItems !== undefined
        ? [{ kind: "numbers", count: schema.maxItems }]
        : [{ kind: "list" }];
    case "object": {
      const fields = fieldsOf(schema);
      if (fields.length === 0) return [{ kind: "map" }];
      const groups = schema.maxProperties === 1 ? fields.map((field) => [field]) : [fields];
      return groups.map((group) => ({ kind: "fields", fields: group }));
    }
    default:
      return [{ kind: "text" }];
  }
}

/** Leaves out repeats, and `x` where there is `+x`. */
function distinct(shapes: Shape[]) {
  const unique = new Map(shapes.map((shape) => [JSON.stringify(shape), shape]));
  const words = wordsOf(shapes);
  return [...unique.values()].filter((s) => s.kind !== "word" || !words.includes(`+${s.word}`));
}

export const wordsOf = (shapes: Shape[]) =>
  shapes.flatMap((shape) => (shape.kind === "word" ? shape.word : []));

const modeSchemas = definition("#/definitions/modes").oneOf ?? [];

function keyOf(name: string, reference: string, mode: Schema): Key {
  const schema = definition(reference);
  const [help = "", fallback = ""] = (schema.description ?? "").split(/ Default: (.*)\.$/);
  const users = modeSchemas.filter(({ properties }) => properties?.[name]?.$ref === reference);
  return {
    name,
    shapes: shapesOf(schema),
    help,
    fallback,
    placeholder: schema.title ?? "",
    isRequired: mode.required?.includes(name) === true || help.endsWith("required."),
    isCommon: 2 * users.length > modeSchemas.length,
  };
}

export const modes: Mode[] = modeSchemas.map((mode) => ({
  name: mode.title ?? "",
  spellings: mode.properties?.mode?.enum?.map(String) ?? [],
  purpose: mode.description ?? "",
  keys: Object.entries(mode.properties ?? {}).flatMap(([name, { $ref }]) =>
    $ref ? keyOf(name, $ref, mode) : [],
  ),
}));

/** The keys of all modes, each with the meaning that it has in the first. */
export const allKeys = modes
  .flatMap((mode) => mode.keys)
  .filter((key, place, keys) => keys.findIndex(({ name }) => name === key.name) === place);

/** The conditions that a selector may have, such as `kind` and `bone`. */
export const conditions = (definition(SELECTOR).anyOf ?? []).flatMap(fieldsOf);

export const findMode = (typed: unknown) =>
  modes.find((mode) => mode.spellings.some((spelling) => sameWord(typed, spelling)));

export const findField = <F extends Field>(fields: F[], typed: string) =>
  fields.find(({ name }) => sameWord(typed, name));

const isNumber = (value: Value) => typeof value === "string" && /^[+-]?\.?\d/.test(value);

function fits(shape: Shape, value: Value) {
  const areAll = (fields: Field[]) => Object.keys(value).every((key) => findField(fields, key));
  switch (shape.kind) {
    case "word":
      return sameWord(value, shape.word) || sameWord(value, shape.word.replace(/^\+/, ""));
    case "number":
      return isNumber(value);
    case "numbers":
      return Array.isArray(value) && value.length === shape.count && value.every(isNumber);
    case "text":
      return typeof value === "string";
    case "nodes":
      return !isMapping(value) || areAll(conditions);
    case "fields":
      return isMapping(value) && areAll(shape.fields);
    case "list":
      return Array.isArray(value);
    case "map":
      return isMapping(value);
  }
}

export const shapeOf = (value: Value, shapes: Shape[]) =>
  shapes.find((shape) => fits(shape, value));
