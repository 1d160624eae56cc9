import { ChevronDown, type LucideIcon } from "lucide-preact";
import { useId, useRef } from "preact/hooks";

import { type Mode, modes } from "../../rules/schema.ts";
import { ruleFile } from "../../state/document.ts";
import { beginRule } from "../../state/picking.ts";
import { Button } from "../controls/Button.tsx";
import { titled } from "../words.ts";

/** A button that offers every mode, and begins a rule in the one that is chosen. */
export function ModeMenu({ label, icon }: { label: string; icon?: LucideIcon }) {
  const id = useId();
  const menu = useRef<HTMLDivElement>(null);
  const choose = (mode: Mode) => {
    menu.current?.hidePopover();
    beginRule(mode);
  };
  return (
    <>
      <Button icon={icon} popovertarget={id} disabled={!ruleFile.value.isReadable}>
        {label}
        {!icon && <ChevronDown />}
      </Button>
      <div ref={menu} id={id} popover="auto" class="menu" role="group" aria-label="Modes">
        {modes.map((mode) => (
          <button type="button" key={mode.name} onClick={() => choose(mode)}>
            <strong>{titled(mode.name)}</strong>
            <span>{mode.purpose}</span>
          </button>
        ))}
      </div>
    </>
  );
}
