import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";

import { pick, picking } from "../../state/picking.ts";
import { selected, togglePlaying, toggleSide } from "../../state/view.ts";
import { getRenderer } from "../../viewer/renderer.ts";
import { Viewer } from "../../viewer/viewer.ts";
import { ActionBar } from "./ActionBar.tsx";
import { ViewTools } from "./ViewTools.tsx";

/** A press that strays further than this is a drag. */
const CLICK_PIXELS = 4;
const STEP_RAD = Math.PI / 24;

const KEYS: Record<string, ((viewer: Viewer) => void) | undefined> = {
  ArrowLeft: (viewer) => viewer.nudge({ left: -STEP_RAD }),
  ArrowRight: (viewer) => viewer.nudge({ left: STEP_RAD }),
  ArrowUp: (viewer) => viewer.nudge({ up: STEP_RAD }),
  ArrowDown: (viewer) => viewer.nudge({ up: -STEP_RAD }),
  "+": (viewer) => viewer.nudge({ zoom: 0.8 }),
  "=": (viewer) => viewer.nudge({ zoom: 0.8 }),
  "-": (viewer) => viewer.nudge({ zoom: 1.25 }),
  f: (viewer) => viewer.frame(selected.peek()),
  b: toggleSide,
  " ": togglePlaying,
};

export function Viewport() {
  const host = useRef<HTMLDivElement>(null);
  const pressed = useRef({ x: 0, y: 0 });
  const viewer = useSignal<Viewer>();
  const renderer = getRenderer();
  useLayoutEffect(() => {
    if (renderer) viewer.value = new Viewer(host.current!, renderer);
  }, [renderer, viewer]);

  const frame = () => viewer.value?.frame(selected.peek());
  const onClick = ({ x, y, shiftKey }: MouseEvent) => {
    const strayed = Math.hypot(x - pressed.current.x, y - pressed.current.y);
    if (strayed <= CLICK_PIXELS) pick(viewer.value?.nodeAt(x, y), shiftKey);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const run = KEYS[event.key];
    if (!run || !viewer.value || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    run(viewer.value);
  };
  return (
    <div class="viewport">
      <ViewTools onFrame={frame} />
      <div
        ref={host}
        class={picking.value ? "canvases picking" : "canvases"}
        role="application"
        aria-label="Scene. Arrows orbit, plus and minus zoom, and F frames the selected node."
        tabIndex={0}
        onPointerDown={({ x, y }) => (pressed.current = { x, y })}
        onClick={onClick}
        onDblClick={frame}
        onKeyDown={onKeyDown}
      />
      {!renderer && (
        <p class="nothing no-webgl" role="alert">
          This browser has no WebGL, so it cannot draw the scene. The outline, the rules and Export
          still work.
        </p>
      )}
      <ActionBar />
    </div>
  );
}
