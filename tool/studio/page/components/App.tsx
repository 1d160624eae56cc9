import { useSignalEffect } from "@preact/signals";

import { baseName } from "../files/pool.ts";
import { isUnsaved } from "../state/disk.ts";
import { isStarting } from "../state/layout.ts";
import { scene } from "../state/scene.ts";
import { Dialogs } from "./dialogs/Dialogs.tsx";
import { DropZone } from "./DropZone.tsx";
import { Header } from "./Header.tsx";
import { Notices } from "./Notices.tsx";
import { Inspector } from "./outline/Inspector.tsx";
import { Outline } from "./outline/Outline.tsx";
import { Progress } from "./Progress.tsx";
import { RulesPanel } from "./rules/RulesPanel.tsx";
import { Timeline } from "./view/Timeline.tsx";
import { Viewport } from "./view/Viewport.tsx";
import { Welcome } from "./Welcome.tsx";

function Workspace() {
  return (
    <main class="workspace">
      <div class="panel scene-panel">
        <Outline key={scene.value?.files.path} />
        <Inspector />
      </div>
      <section class="view-panel" aria-label="View">
        <Viewport />
        <Timeline />
      </section>
      <RulesPanel />
    </main>
  );
}

export function App() {
  useSignalEffect(() => {
    const name = scene.value ? `${baseName(scene.value.files.path)} – ` : "";
    document.title = `${isUnsaved.value ? "• " : ""}${name}gltfaim studio`;
  });
  return (
    <>
      <Header />
      {scene.value ? <Workspace /> : <main class="start">{!isStarting.value && <Welcome />}</main>}
      <aside class="messages" aria-label="Messages">
        <Notices />
        <Progress />
      </aside>
      <Dialogs />
      <DropZone />
    </>
  );
}
