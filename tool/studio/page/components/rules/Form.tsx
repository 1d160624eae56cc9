// The rule file as cards, one of which is open.

import { useComputed, useSignal } from "@preact/signals";

import { conditions, wordsOf } from "../../rules/schema.ts";
import { spell, toTyped } from "../../rules/value.ts";
import { openRule, ruleFile } from "../../state/document.ts";
import { namesWith } from "../../state/picking.ts";
import { scene } from "../../state/scene.ts";
import { Button } from "../controls/Button.tsx";
import { CLIP_LIST, NODE_LIST } from "./ValueEditor.tsx";
import { RuleCard } from "./RuleCard.tsx";

const CARDS_AT_ONCE = 100;

/** Selectors that need no names, such as `{ kind: camera }`. */
const QUERIES = conditions.flatMap(({ name, shapes }) =>
  wordsOf(shapes)
    .filter((word) => word !== "false")
    .map((word) => spell({ [name]: word })),
);

function Suggestions() {
  const lists = useComputed(() => ({
    [NODE_LIST]: [...namesWith("").map(toTyped), ...QUERIES],
    [CLIP_LIST]: scene.value!.graph.clips.map(({ name }) => toTyped(name)),
  }));
  return (
    <>
      {Object.entries(lists.value).map(([id, values]) => (
        <datalist key={id} id={id}>
          {values.map((value) => (
            <option key={value} value={value} />
          ))}
        </datalist>
      ))}
    </>
  );
}

function FirstSteps() {
  return (
    <ol class="first-steps">
      <li>Click the node that should turn.</li>
      <li>Choose a rule for it.</li>
      <li>Click its target.</li>
    </ol>
  );
}

export function Form() {
  const { isReadable, defaults, rules } = ruleFile.value;
  const shown = useSignal(CARDS_AT_ONCE);
  if (!isReadable) {
    return <p class="form nothing">The form is back once the text reads as a list of rules.</p>;
  }
  return (
    <div class="form">
      {defaults && <RuleCard place="defaults" entry={defaults} />}
      {rules.map(
        (rule, place) =>
          (place < shown.value || place === openRule.value) && (
            <RuleCard key={place} place={place} entry={rule} />
          ),
      )}
      {rules.length > shown.value && (
        <Button onClick={() => (shown.value += CARDS_AT_ONCE)}>Show more rules</Button>
      )}
      {rules.length === 0 && <FirstSteps />}
      <Suggestions />
    </div>
  );
}
