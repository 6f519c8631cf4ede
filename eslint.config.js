import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build", "dist", "target"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": ["error", { destructuring: "all" }],
      "no-unused-vars": ["error", { argsIgnorePattern: "^_", ignoreRestSiblings: true }],
    },
  },
  {
    files: ["www/**"],
    languageOptions: { globals: globals.browser },
    rules: {
      // What people paste or link to is only ever text.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
  { files: ["scripts/**", "tests/**", "bench/**", "www/package/**"], languageOptions: { globals: globals.node } },
  // These hand functions to a browser.
  { files: ["tests/browser/**", "tests/package/**", "bench/**"], languageOptions: { globals: globals.browser } },
];
