import { type Question, question } from "../../state/feedback.ts";
import { dialog } from "../../state/layout.ts";
import { scene } from "../../state/scene.ts";
import { Button } from "../controls/Button.tsx";
import { Sources } from "../Sources.tsx";
import { Dialog } from "./Dialog.tsx";
import { Export } from "./Export.tsx";
import { Help } from "./Help.tsx";

function QuestionDialog({ title, text, choices, answer }: Question) {
  return (
    <Dialog title={title} onClose={() => answer()}>
      <p>{text}</p>
      <div class="choices">
        {choices.map((choice) => (
          <Button key={choice} onClick={() => answer(choice)}>
            {choice}
          </Button>
        ))}
      </div>
    </Dialog>
  );
}

const close = () => (dialog.value = undefined);

export function Dialogs() {
  if (question.value) return <QuestionDialog {...question.value} />;
  switch (dialog.value) {
    case "open":
      return (
        <Dialog title="Open" isWide onClose={close}>
          <Sources />
        </Dialog>
      );
    case "export":
      return (
        <Dialog title="Export" onClose={close}>
          <Export scene={scene.value!} />
        </Dialog>
      );
    case "help":
      return (
        <Dialog title="Help" onClose={close}>
          <Help />
        </Dialog>
      );
    default:
      return null;
  }
}
