import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv/", "tests/programs/"] },
  js.configs.recommended,
  {
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      // Names and notes come from users, so nothing may be written into the page as markup.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Build elements, so that text stays text.",
        })),
      ],
    },
  },
];
