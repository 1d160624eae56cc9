// Edits any value that the schema describes: a list of its shapes, and a control for the chosen one.

import { useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";

import { type Field, type Shape, shapeOf } from "../../rules/schema.ts";
import { fromTyped, isMapping, lookUp, sameWord, toTyped, type Value } from "../../rules/value.ts";
import { TextInput } from "../controls/TextInput.tsx";
import { PickButton } from "./PickButton.tsx";

export const NODE_LIST = "node-names";
export const CLIP_LIST = "clip-names";

interface Props {
  label: string;
  value?: Value;
  /** What holds while there is no value. */
  fallback?: string;
  namesClips?: boolean;
  onChange: (value?: Value) => void;
}

const partsOf = (count: number) =>
  count === 2 ? ["min", "max"] : ["x", "y", "z", "w"].slice(0, count);

function nameOf(shape: Shape, namesClips?: boolean) {
  switch (shape.kind) {
    case "word":
      return shape.word;
    case "numbers":
      return `${partsOf(shape.count).join(", ")}…`;
    case "fields":
      return `${shape.fields.map(({ name }) => name).join(", ")}…`;
    case "text":
      return namesClips ? "clip…" : "text…";
    default:
      return `${shape.kind}…`;
  }
}

function Numbers({ label, value, count, onChange }: Props & { count: number }) {
  const numbers = partsOf(count).map((_, i) =>
    Array.isArray(value) ? toTyped(value[i] ?? "") : "",
  );
  const commit = (place: number, text: string) =>
    onChange(numbers.with(place, text).map((number) => number || "0"));
  return (
    <div class="numbers">
      {partsOf(count).map((part, place) => (
        <TextInput
          key={part}
          label={`${label} ${part}`}
          placeholder={part}
          range={{ step: "any" }}
          value={numbers[place]!}
          onCommit={(text) => commit(place, text)}
        />
      ))}
    </div>
  );
}

function Fields({ label, value, fields, namesClips, onChange }: Props & { fields: Field[] }) {
  const change = (name: string, part?: Value) => {
    const own = isMapping(value) ? value : {};
    const spelling = Object.keys(own).find((key) => sameWord(key, name)) ?? name;
    const next = { ...own, [spelling]: part };
    onChange(Object.values(next).some((one) => one !== undefined) ? next : undefined);
  };
  return (
    <div class="fields">
      {fields.map(({ name, shapes }) => (
        <div key={name}>
          <span class="key-name">{name}</span>
          <ValueEditor
            label={`${label} ${name}`}
            shapes={shapes}
            value={lookUp(value, name)}
            namesClips={namesClips}
            onChange={(part) => change(name, part)}
          />
        </div>
      ))}
    </div>
  );
}

function ShapeEditor({ shape, ...props }: Props & { shape: Shape }) {
  if (shape.kind === "word") return null;
  if (shape.kind === "numbers") return <Numbers {...props} count={shape.count} />;
  if (shape.kind === "fields") return <Fields {...props} fields={shape.fields} />;
  const { label, value, fallback, namesClips, onChange } = props;
  const example = { list: "[a, b]", map: "{key: value}" }[shape.kind as string];
  return (
    <div class="entry">
      <TextInput
        label={label}
        value={value === undefined ? "" : toTyped(value)}
        placeholder={example ?? fallback}
        list={shape.kind === "nodes" ? NODE_LIST : namesClips ? CLIP_LIST : undefined}
        range={
          shape.kind === "number"
            ? { min: shape.min, max: shape.max, step: shape.isWhole ? 1 : "any" }
            : undefined
        }
        onCommit={(text) => onChange(text === "" ? undefined : fromTyped(text))}
      />
      {shape.kind === "nodes" && <PickButton label={label} value={value} onChange={onChange} />}
    </div>
  );
}

/** A value that has none of its shapes is shown as it was typed. */
const AS_TYPED: Shape = { kind: "text" };

export function ValueEditor({ shapes, ...props }: Props & { shapes: Shape[] }) {
  const { label, value, fallback, namesClips, onChange } = props;
  // A shape that has been chosen, and not yet filled in.
  const pending = useSignal<Shape>();
  const written = JSON.stringify(value);
  useLayoutEffect(() => void (pending.value = undefined), [written, pending]);

  const present = value === undefined ? undefined : (shapeOf(value, shapes) ?? AS_TYPED);
  const [first = AS_TYPED] = shapes;
  if (shapes.length === 1 && first.kind !== "word")
    return <ShapeEditor {...props} shape={present ?? first} />;

  const leadsWithNodes = first.kind === "nodes";
  const shape = pending.value ?? present ?? (leadsWithNodes ? first : undefined);
  const choose = (chosen?: Shape) => {
    pending.value = chosen?.kind === "word" ? undefined : chosen;
    if (!pending.value) onChange(chosen?.kind === "word" ? chosen.word : undefined);
  };
  const hasControl = shape && shape.kind !== "word";
  return (
    <div class={hasControl ? "value has-control" : "value"}>
      <select
        aria-label={hasControl ? `${label} as` : label}
        class={shape ? undefined : "unset"}
        value={shape === AS_TYPED ? "typed" : shape ? nameOf(shape, namesClips) : ""}
        onChange={({ currentTarget }) =>
          choose(shapes.find((one) => nameOf(one, namesClips) === currentTarget.value))
        }
      >
        {!leadsWithNodes && (
          <option value="">{fallback ? `${fallback} (default)` : "not set"}</option>
        )}
        {shapes.map((one, place) => (
          <option key={place}>{nameOf(one, namesClips)}</option>
        ))}
        {shape === AS_TYPED && <option value="typed">as typed</option>}
      </select>
      {hasControl && (
        <ShapeEditor {...props} shape={shape} value={shape === present ? value : undefined} />
      )}
    </div>
  );
}
