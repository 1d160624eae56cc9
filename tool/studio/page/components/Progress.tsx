import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";

import { opening } from "../state/scene.ts";
import { solving } from "../state/solution.ts";
import { Button } from "./controls/Button.tsx";

/** Work that is quicker than this shows no progress, which would only flicker. */
const QUICK_MS = 400;

export function Progress() {
  const activity = opening.value ?? solving.value;
  const now = useSignal(0);
  const startedAt = activity?.startedAt;
  useEffect(() => {
    if (startedAt === undefined) return;
    const timer = setInterval(() => (now.value = performance.now()), QUICK_MS / 2);
    return () => clearInterval(timer);
  }, [startedAt, now]);

  const elapsed = now.value - (startedAt ?? Infinity);
  if (!activity || elapsed < QUICK_MS) return null;
  return (
    <div class="message">
      <div class="message-text">
        <strong role="status">{activity.label}…</strong>
        <progress key={activity.label} aria-label={activity.label} value={activity.share} />
      </div>
      <span class="elapsed">{Math.round(elapsed / 1000)} s</span>
      <Button onClick={activity.stop}>Stop</Button>
    </div>
  );
}
