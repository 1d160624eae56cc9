const CONTROL = navigator.userAgent.includes("Mac") ? "⌘" : "Ctrl";

const KEYS: Record<string, [keys: string, effect: string][]> = {
  Anywhere: [
    [`${CONTROL} Z, ${CONTROL} Shift Z`, "Undo, redo"],
    [`${CONTROL} S`, "Save the rules, or export"],
    ["Esc", "Stop picking"],
  ],
  "In the view": [
    ["Drag, arrows", "Orbit; the right button pans"],
    ["Wheel, +, −", "Zoom"],
    ["Double click, F", "Frame the selected node"],
    ["B", "Switch between before and after"],
    ["Space", "Play or pause"],
  ],
  "In the outline": [
    ["Arrows", "Move, fold and unfold"],
    ["Enter", "Select or pick; Shift adds to a list"],
  ],
  "In the text": [["Ctrl Space", "Complete a key or a name"]],
};

const GUIDES = [
  ["meets", "On target"],
  ["misses", "Off target, before"],
  ["held-back", "Held back by its rule"],
  ["moving", "In a clip"],
];

export function Help() {
  return (
    <div class="help">
      <p>
        Select a node, choose a rule for it, and click its target. The view shows just what{" "}
        <code>gltfaim apply</code> will write.
      </p>
      <ul class="legend" aria-label="Guides">
        {GUIDES.map(([style, meaning]) => (
          <li key={style} class={style}>
            {meaning}
          </li>
        ))}
      </ul>
      {Object.entries(KEYS).map(([place, rows]) => (
        <section key={place}>
          <h3>{place}</h3>
          <dl class="facts">
            {rows.map(([keys, effect]) => (
              <div key={keys}>
                <dt>{keys}</dt>
                <dd>{effect}</dd>
              </div>
            ))}
          </dl>
        </section>
      ))}
    </div>
  );
}
