import { Pause, Play } from "lucide-preact";

import {
  chooseClip,
  clip,
  clipIndex,
  fullGraph,
  isPlaying,
  time,
  togglePlaying,
} from "../../state/view.ts";
import { IconButton } from "../controls/Button.tsx";

/** It is apart from the timeline, since it alone changes with each frame. */
function Scrubber() {
  const duration = clip.value?.duration ?? 0;
  const now = Math.min(time.value, duration);
  const scrub = (seconds: number) => {
    isPlaying.value = false;
    time.value = seconds;
  };
  return (
    <>
      <input
        type="range"
        aria-label="Time"
        aria-valuetext={`${now.toFixed(2)} seconds`}
        disabled={!clip.value}
        min={0}
        max={duration}
        step={0.01}
        value={now}
        onInput={({ currentTarget }) => scrub(currentTarget.valueAsNumber)}
      />
      <span class="elapsed">
        {now.toFixed(2)} / {duration.toFixed(2)} s
      </span>
    </>
  );
}

export function Timeline() {
  const clips = fullGraph.value?.clips ?? [];
  if (clips.length === 0) return null;
  return (
    <div class="timeline" role="group" aria-label="Playback">
      <IconButton
        icon={isPlaying.value ? Pause : Play}
        label={isPlaying.value ? "Pause" : "Play"}
        onClick={togglePlaying}
      />
      <select
        aria-label="Clip"
        value={clip.value ? clipIndex.value : ""}
        onChange={({ currentTarget: { value } }) => chooseClip(value ? Number(value) : undefined)}
      >
        <option value="">Rest pose</option>
        {clips.map(({ name }, index) => (
          <option key={index} value={index}>
            {name}
          </option>
        ))}
      </select>
      <Scrubber />
    </div>
  );
}
