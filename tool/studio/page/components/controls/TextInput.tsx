import { useSignal } from "@preact/signals";

interface Props {
  label: string;
  value: string;
  onCommit: (text: string) => void;
  placeholder?: string;
  /** The id of a list of suggestions. */
  list?: string;
  /** With these, it takes a number. */
  range?: { min?: number; max?: number; step: number | "any" };
}

/** It hands over its text on Enter or when it loses the focus, so half a name is never solved. */
export function TextInput({ label, value, onCommit, range, ...rest }: Props) {
  const draft = useSignal<string>();
  const commit = (text: string) => {
    draft.value = undefined;
    if (text !== value) onCommit(text.trim());
  };
  return (
    <input
      {...rest}
      {...range}
      type={range ? "number" : "text"}
      aria-label={label}
      autocomplete="off"
      spellcheck={false}
      value={draft.value ?? value}
      data-draft={draft.value}
      onInput={({ currentTarget }) => (draft.value = currentTarget.value)}
      onChange={({ currentTarget }) => commit(currentTarget.value)}
      onKeyDown={({ key }) => key === "Escape" && (draft.value = undefined)}
    />
  );
}
