// The keys of one rule, each with a control that its schema chooses.

import { useSignal } from "@preact/signals";
import { RotateCcw } from "lucide-preact";
import type { ComponentChildren } from "preact";

import { setKey } from "../../rules/edits.ts";
import { type Entry, keyAt, type RuleFile, valueOf } from "../../rules/rule-file.ts";
import { allKeys, findField, type Key, modes } from "../../rules/schema.ts";
import { lookUp, sameWord, toTyped, type Value } from "../../rules/value.ts";
import { edit } from "../../state/document.ts";
import type { Problem } from "../../state/solution.ts";
import { IconButton } from "../controls/Button.tsx";
import { titled } from "../words.ts";
import { ValueEditor } from "./ValueEditor.tsx";

const UNITS: Partial<Record<string, string>> = { DEGREES: "°", SECONDS: "s" };

const plainKey = (name: string, help: string, shapes: Key["shapes"]): Key => ({
  ...{ name, help, shapes, fallback: "", placeholder: "" },
  ...{ isRequired: false, isCommon: false },
});

const modeKey = plainKey(
  "mode",
  "What the rule does.",
  modes.map(({ name }) => ({ kind: "word", word: name })),
);

/** The mode's own keys come before the common ones. One that it does not take can still be removed. */
function keysOf(entry: Entry, isDefaults: boolean): Key[] {
  const known = (isDefaults ? undefined : entry.mode?.keys) ?? allKeys;
  const rank = ({ name, isCommon }: Key) =>
    ["source", "target"].includes(name) ? 0 : isCommon ? 2 : 1;
  const keys = [modeKey, ...known.toSorted((a, b) => rank(a) - rank(b))];
  const strays = Object.keys(entry.values).filter((name) => !findField(keys, name));
  return [
    ...keys,
    ...strays.map((name) => plainKey(name, "The mode does not take this key.", [{ kind: "text" }])),
  ];
}

interface RowProps {
  meaning: Key;
  entry: Entry;
  isWrong: boolean;
  onChange: (value?: Value) => void;
}

function KeyRow({ meaning, entry, isWrong, onChange }: RowProps) {
  const { name, help, shapes, fallback, placeholder } = meaning;
  const own = lookUp(entry.values, name);
  const inherited = lookUp(entry.inherited, name);
  const unit = UNITS[placeholder];
  const label = titled(name);
  return (
    <div class="key" data-set={own !== undefined} data-wrong={isWrong}>
      <span class="key-name">
        {label} {unit && <span class="aside">{unit}</span>}
      </span>
      <ValueEditor
        label={label}
        shapes={shapes}
        value={own}
        fallback={inherited === undefined ? fallback : toTyped(inherited)}
        namesClips={placeholder.includes("CLIP")}
        onChange={onChange}
      />
      {own !== undefined && (
        <IconButton icon={RotateCcw} label={`Reset ${name}`} onClick={() => onChange()} />
      )}
      <p class="key-help">{help}</p>
    </div>
  );
}

interface Props {
  place: number | "defaults";
  entry: Entry;
  problems: Problem[];
  /** Further buttons, for the foot of the list. */
  children: ComponentChildren;
}

export function KeyList({ place, entry, problems, children }: Props) {
  const showsAll = useSignal(false);
  const isDefaults = place === "defaults";
  const keys = keysOf(entry, isDefaults);
  const errors = problems.filter(({ severity }) => severity === "error");
  const isWrong = ({ name }: Key) =>
    errors.some((error) => sameWord(keyAt(entry, error.place!.offset), name));
  // A message that asks for a key, such as 'bake: all', brings that key into view.
  const isAskedFor = ({ name }: Key) =>
    problems.some(({ message, hint }) => new RegExp(`'${name}[:']`).test(message + hint));
  const isShown = (key: Key) =>
    valueOf(entry, key.name) !== undefined ||
    (!isDefaults && (key.isRequired || key === modeKey || isAskedFor(key)));

  // A pick may end long after this was drawn, so the entry is found anew.
  const change = (name: string) => (value?: Value) =>
    edit((file: RuleFile) => {
      const present = isDefaults ? file.defaults : file.rules[place];
      return present ? setKey(file, present, name, value) : [];
    });
  const hidden = keys.filter((key) => !isShown(key)).length;
  return (
    <div class="keys">
      {keys
        .filter((key) => showsAll.value || isShown(key))
        .map((key) => (
          <KeyRow
            key={key.name}
            meaning={key}
            entry={entry}
            isWrong={isWrong(key)}
            onChange={change(key.name)}
          />
        ))}
      <div class="card-foot">
        <button
          type="button"
          class="link"
          aria-expanded={showsAll.value}
          onClick={() => (showsAll.value = !showsAll.value)}
        >
          {showsAll.value ? "Fewer settings" : `${hidden} more settings`}
        </button>
        {children}
      </div>
    </div>
  );
}
