import type { Signal } from "@preact/signals";

import { titled } from "../words.ts";

interface Props<Choice> {
  label: string;
  choices: Choice[];
  chosen: Signal<Choice>;
}

/** A row of buttons, of which one is pressed. */
export function Segments<Choice extends string>({ label, choices, chosen }: Props<Choice>) {
  return (
    <div class="segments" role="group" aria-label={label}>
      {choices.map((choice) => (
        <button
          type="button"
          key={choice}
          aria-pressed={chosen.value === choice}
          onClick={() => (chosen.value = choice)}
        >
          {titled(choice)}
        </button>
      ))}
    </div>
  );
}
