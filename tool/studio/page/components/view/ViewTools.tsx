import type { Signal } from "@preact/signals";
import { Focus, Lightbulb, type LucideIcon, Waypoints } from "lucide-preact";

import { nameOf } from "../../state/picking.ts";
import { scene } from "../../state/scene.ts";
import { fix, status } from "../../state/solution.ts";
import { camera, showsGuides, showsLights, side } from "../../state/view.ts";
import { IconButton } from "../controls/Button.tsx";
import { Segments } from "../controls/Segments.tsx";

const MOST_CAMERAS = 1000;

function Toggle({
  icon,
  label,
  state,
}: {
  icon: LucideIcon;
  label: string;
  state: Signal<boolean>;
}) {
  const flip = () => (state.value = !state.value);
  return <IconButton icon={icon} label={label} aria-pressed={state.value} onClick={flip} />;
}

function CameraChoice({ nodes }: { nodes: number[] }) {
  return (
    <select
      aria-label="Camera"
      value={camera.value ?? ""}
      onChange={({ currentTarget: { value } }) =>
        (camera.value = value ? Number(value) : undefined)
      }
    >
      <option value="">Free view</option>
      {nodes.slice(0, MOST_CAMERAS).map((node) => (
        <option key={node} value={node}>
          {nameOf(node)}
        </option>
      ))}
    </select>
  );
}

export function ViewTools({ onFrame }: { onFrame: () => void }) {
  const { cameras, lights } = scene.value!.contents;
  const isStale =
    fix.value && side.value === "after" && ["failed", "stopped"].includes(status.value);
  return (
    <div class="view-tools">
      <div class="floating">
        <Segments label="Show" choices={["before", "after"]} chosen={side} />
      </div>
      {isStale && <span class="floating stale">Last good result</span>}
      <div class="floating">
        {cameras.size > 0 && <CameraChoice nodes={[...cameras.keys()]} />}
        <Toggle icon={Waypoints} label="Guides and marks" state={showsGuides} />
        {lights.size > 0 && <Toggle icon={Lightbulb} label="Scene's lights" state={showsLights} />}
        <IconButton icon={Focus} label="Frame the selection, or the scene" onClick={onFrame} />
      </div>
    </div>
  );
}
