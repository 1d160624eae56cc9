import { Plus } from "lucide-preact";

import { layout } from "../../state/layout.ts";
import { Segments } from "../controls/Segments.tsx";
import { Editor } from "./Editor.tsx";
import { Form } from "./Form.tsx";
import { ModeMenu } from "./ModeMenu.tsx";
import { Problems } from "./Problems.tsx";

export function RulesPanel() {
  return (
    <section class={`panel rules-panel shows-${layout.value}`} aria-label="Rules">
      <div class="panel-title">
        <h2>Rules</h2>
        <Segments label="Edit as" choices={["form", "both", "text"]} chosen={layout} />
        <ModeMenu label="Add rule" icon={Plus} />
      </div>
      {layout.value !== "text" && <Form />}
      {layout.value !== "form" && <Editor />}
      <Problems />
    </section>
  );
}
