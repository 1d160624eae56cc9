import "./styles/index.css";

import { render } from "preact";

import { App } from "./components/App.tsx";
import { editorFeatures } from "./components/rules/editor-features.ts";
import { setFeatures } from "./state/document.ts";
import { isStarting } from "./state/layout.ts";
import { startSession } from "./state/session.ts";
import { listenForShortcuts } from "./state/shortcuts.ts";
import { keepSolved } from "./state/solution.ts";
import { keepView } from "./state/view.ts";

setFeatures(editorFeatures);
keepSolved();
keepView();
listenForShortcuts();
render(<App />, document.body);
void startSession().finally(() => (isStarting.value = false));
