import { ruleFile, rulesPath } from "../state/document.ts";
import { Sources } from "./Sources.tsx";
import { counted } from "./words.ts";

export function Welcome() {
  const { length } = ruleFile.value.rules;
  return (
    <div class="welcome">
      <h2>Fix a scene by looking at it</h2>
      <p class="lead">
        Click the lamp, click the statue, and see it turn. Leave with the fixed scene, and a rule
        file that repeats the fix in a build.
      </p>
      {length > 0 && (
        <p class="lead" role="status">
          {rulesPath.value} has {counted(length, "rule")}, and waits for a scene.
        </p>
      )}
      <Sources />
    </div>
  );
}
