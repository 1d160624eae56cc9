import { CircleAlert, CircleCheck, TriangleAlert, X } from "lucide-preact";

import { dismiss, notices } from "../state/feedback.ts";
import { Button, IconButton } from "./controls/Button.tsx";

const ICONS = { error: CircleAlert, warning: TriangleAlert, success: CircleCheck };

export function Notices() {
  return (
    <>
      {notices.value.map(({ topic, tone, title, lines = [], action }) => {
        const Icon = ICONS[tone];
        return (
          <div key={topic} class="message" role={tone === "success" ? "status" : "alert"}>
            <Icon class={tone} />
            <div class="message-text">
              <strong>{title}</strong>
              {lines.map((line) => (
                <p key={line}>{line}</p>
              ))}
            </div>
            {action && <Button onClick={action.run}>{action.label}</Button>}
            <IconButton icon={X} label="Dismiss" onClick={() => dismiss(topic)} />
          </div>
        );
      })}
    </>
  );
}
