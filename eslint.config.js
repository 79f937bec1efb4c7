import js from "@eslint/js";
import globals from "globals";

const MARKUP = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  { ignores: ["target/", "**/.venv/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": ["error", { destructuring: "all" }],
      "no-restricted-properties": ["error", ...MARKUP.map((property) => ({ property, message: "Add text as text." }))],
    },
  },
  { files: ["crates/**"], languageOptions: { globals: globals.browser } },
  // These run in Node, and hand functions to the browser.
  { files: ["tests/**", "benches/**", "scripts/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
