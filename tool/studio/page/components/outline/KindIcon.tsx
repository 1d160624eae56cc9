import { Bone, Box, CircleDashed, Lightbulb, Video } from "lucide-preact";

import type { Kind } from "../../solver/types.ts";

const ICONS = { camera: Video, light: Lightbulb, mesh: Box, joint: Bone, empty: CircleDashed };

export function KindIcon({ kind }: { kind: Kind }) {
  const Icon = ICONS[kind];
  return <Icon class={`kind ${kind}`} />;
}
