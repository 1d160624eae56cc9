// How the last solve went, and what it had to say.

import {
  CircleAlert,
  CircleCheck,
  CirclePause,
  Info,
  LoaderCircle,
  TriangleAlert,
} from "lucide-preact";

import { editor, openRuleAt } from "../../state/document.ts";
import { sentence } from "../../state/feedback.ts";
import { layout } from "../../state/layout.ts";
import { fix, type Problem, problems, solveAgain, status } from "../../state/solution.ts";
import { Button } from "../controls/Button.tsx";
import { counted } from "../words.ts";

const ICONS = { error: CircleAlert, warning: TriangleAlert, note: Info };

function goTo(offset: number) {
  openRuleAt(offset);
  if (layout.peek() === "form") return;
  const anchor = Math.min(offset, editor.state.doc.length);
  editor.dispatch({ selection: { anchor }, scrollIntoView: true });
  editor.focus();
}

function Item({ severity, message, hint, where, place }: Problem) {
  const Icon = ICONS[severity];
  return (
    <li>
      <button type="button" onClick={() => place && goTo(place.offset)}>
        <Icon class={severity} role="img" aria-label={severity} />
        <span class="problem-text">
          {sentence(message)}
          {hint && <span class="hint">{sentence(hint)}</span>}
          {!place && <span class="hint">{where}</span>}
        </span>
        {place && <span class="aside">Line {place.line}</span>}
      </button>
    </li>
  );
}

function summary() {
  const count = (severity: string) =>
    problems.value.filter((one) => one.severity === severity).length;
  const { changedCount = 0, sourceCount = 0 } = fix.value ?? {};
  const warnings = count("warning") > 0 ? `, ${counted(count("warning"), "warning")}` : "";
  switch (status.value) {
    case "empty":
      return { Icon: Info, tone: "", text: "No rules yet" };
    case "solving":
      return { Icon: LoaderCircle, tone: "", text: "Solving…" };
    case "stopped":
      return { Icon: CirclePause, tone: "warning", text: "Stopped" };
    case "failed":
      return {
        Icon: CircleAlert,
        tone: "error",
        text: counted(count("error"), "error") + warnings,
      };
    case "solved": {
      const changed = `${changedCount.toLocaleString("en")} of ${counted(sourceCount, "node")} changed`;
      return { Icon: CircleCheck, tone: "success", text: changed + warnings };
    }
  }
}

export function Problems() {
  const { Icon, tone, text } = summary();
  return (
    <div class="problems">
      {problems.value.length > 0 && (
        <ul aria-label="Problems">
          {problems.value.map((problem, place) => (
            <Item key={place} {...problem} />
          ))}
        </ul>
      )}
      <div class="status-bar">
        <Icon class={tone} />
        <span role="status" aria-label="Result" data-status={status.value}>
          {text}
        </span>
        {status.value === "stopped" && <Button onClick={solveAgain}>Solve again</Button>}
      </div>
    </div>
  );
}
