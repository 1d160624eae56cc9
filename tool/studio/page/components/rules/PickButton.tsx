import { Pipette } from "lucide-preact";
import { useEffect, useId } from "preact/hooks";

import type { Value } from "../../rules/value.ts";
import { picking, selectorOf, stopPicking } from "../../state/picking.ts";
import { IconButton } from "../controls/Button.tsx";

interface Props {
  label: string;
  value?: Value;
  onChange: (value: Value) => void;
}

/** Fills a selector from the next node that is clicked, or with Shift adds nodes to it. */
export function PickButton({ label, value, onChange }: Props) {
  const owner = useId();
  const isPicking = picking.value?.owner === owner;
  useEffect(() => () => void (picking.peek()?.owner === owner && stopPicking()), [owner]);

  const what = label.toLowerCase();
  const begin = () => {
    let picked = [value ?? []].flat();
    const take = (node: number, adds: boolean) => {
      const selector = selectorOf(node);
      const others = picked.filter((one) => JSON.stringify(one) !== JSON.stringify(selector));
      picked = adds ? [...others, selector] : [selector];
      onChange(picked.length === 1 ? selector : picked);
      if (!adds) stopPicking();
    };
    picking.value = { owner, prompt: `Click the ${what}. Shift adds to it.`, take };
  };
  return (
    <IconButton
      icon={Pipette}
      label={`Pick ${what}`}
      aria-pressed={isPicking}
      onClick={isPicking ? stopPicking : begin}
    />
  );
}
