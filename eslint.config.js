import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default typescript.config(
  { ignores: ["build*/", ".cache/"] },
  js.configs.recommended,
  {
    languageOptions: { ecmaVersion: 2023, globals: globals.nodeBuiltin },
    rules: { eqeqeq: "error", "no-shadow": "error", "no-var": "error", "prefer-const": "error" },
  },
  { files: ["tool/**/*.{ts,tsx}"], extends: [typescript.configs.recommended] },
  // These hand functions to the page to run.
  { files: ["tests/studio/**"], languageOptions: { globals: globals.browser } },
);
