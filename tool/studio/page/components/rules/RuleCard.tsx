import {
  ArrowDown,
  ArrowRight,
  ArrowUp,
  ChevronRight,
  CircleAlert,
  Trash2,
  TriangleAlert,
} from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";

import { removeRule, swapRules } from "../../rules/edits.ts";
import { type Entry, holds, valueOf } from "../../rules/rule-file.ts";
import { findField } from "../../rules/schema.ts";
import { toTyped } from "../../rules/value.ts";
import { edit, openRule, ruleFile } from "../../state/document.ts";
import { problems } from "../../state/solution.ts";
import { IconButton } from "../controls/Button.tsx";
import { titled } from "../words.ts";
import { KeyList } from "./KeyList.tsx";

interface Props {
  place: number | "defaults";
  entry: Entry;
}

function Summary({ entry }: { entry: Entry }) {
  const [source, target, name] = ["source", "target", "name"].map((key) => {
    const value = valueOf(entry, key);
    const meaning = findField(entry.mode?.keys ?? [], key);
    if (entry.mode && !meaning) return undefined;
    return value === undefined ? (meaning?.isRequired ? "?" : meaning?.fallback) : toTyped(value);
  });
  return (
    <>
      {entry.mode && <span class="mode">{titled(entry.mode.name)}</span>}
      <span class="name">{name || source}</span>
      {!name && target && (
        <>
          <ArrowRight role="img" aria-label="to" />
          <span class="name">{target}</span>
        </>
      )}
    </>
  );
}

function Actions({ place }: { place: number }) {
  const move = (by: number) => {
    edit((file) => swapRules(file, Math.min(place, place + by)));
    openRule.value = place + by;
  };
  const remove = () => {
    edit((file) => removeRule(file, place));
    openRule.value = undefined;
  };
  const isLast = place === ruleFile.value.rules.length - 1;
  return (
    <>
      <IconButton icon={ArrowUp} label="Move up" disabled={place === 0} onClick={() => move(-1)} />
      <IconButton icon={ArrowDown} label="Move down" disabled={isLast} onClick={() => move(1)} />
      <IconButton icon={Trash2} label="Delete rule" onClick={remove} />
    </>
  );
}

export function RuleCard({ place, entry }: Props) {
  const element = useRef<HTMLDivElement>(null);
  const isOpen = openRule.value === place;
  useEffect(() => void (isOpen && element.current?.scrollIntoView({ block: "nearest" })), [isOpen]);
  const own = problems.value.filter((one) => one.place && holds(entry.node, one.place.offset));
  const has = (severity: string) => own.some((problem) => problem.severity === severity);
  const isDefaults = place === "defaults";
  return (
    <div
      ref={element}
      class="card"
      role="group"
      aria-label={isDefaults ? "Defaults" : `Rule ${place + 1}`}
    >
      <button
        type="button"
        class="card-title"
        aria-expanded={isOpen}
        onClick={() => (openRule.value = isOpen ? undefined : place)}
      >
        <ChevronRight class="fold" />
        {isDefaults ? <span class="name">Defaults for every rule</span> : <Summary entry={entry} />}
        {has("error") && <CircleAlert class="badge error" role="img" aria-label="has an error" />}
        {has("warning") && (
          <TriangleAlert class="badge warning" role="img" aria-label="has a warning" />
        )}
      </button>
      {isOpen && (
        <KeyList place={place} entry={entry} problems={own}>
          {!isDefaults && <Actions place={place} />}
        </KeyList>
      )}
    </div>
  );
}
