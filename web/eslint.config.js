import js from "@eslint/js";
import globals from "globals";

const message = "Text must stay text: use textContent or make().";
const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      "no-restricted-properties": ["error", ...markup.map((property) => ({ property, message }))],
    },
  },
  { files: ["tests/**", "bench/**"], languageOptions: { globals: globals.node } },
];
