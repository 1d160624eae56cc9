// The next step, at the foot of the view: a rule for the selected node, or the node to pick.

import { Crosshair, MousePointerClick } from "lucide-preact";

import { modes } from "../../rules/schema.ts";
import { ruleFile } from "../../state/document.ts";
import { beginRule, nameOf, picking, stopPicking } from "../../state/picking.ts";
import { selected } from "../../state/view.ts";
import { Button } from "../controls/Button.tsx";
import { ModeMenu } from "../rules/ModeMenu.tsx";
import { titled } from "../words.ts";

export function ActionBar() {
  const waiting = picking.value;
  const [firstMode] = modes;
  if (waiting) {
    return (
      <div class="floating action-bar waiting">
        <MousePointerClick />
        <span class="name" role="status">
          {waiting.prompt}
        </span>
        {waiting.skip && <Button onClick={waiting.skip.run}>{waiting.skip.label}</Button>}
        <Button onClick={stopPicking}>Cancel</Button>
      </div>
    );
  }
  if (selected.value === undefined || !firstMode || !ruleFile.value.isReadable) return null;
  return (
    <div class="floating action-bar">
      <span class="name">{nameOf(selected.value)}</span>
      <Button
        icon={Crosshair}
        isPrimary
        title={firstMode.purpose}
        onClick={() => beginRule(firstMode)}
      >
        {titled(firstMode.name)}…
      </Button>
      <ModeMenu label="Other rules" />
    </div>
  );
}
