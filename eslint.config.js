import js from "@eslint/js";
import globals from "globals";

const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
  property,
  message: "Users' text must stay text. Build elements with common/dom.js.",
}));

const network = ["fetch", "WebSocket", "XMLHttpRequest", "EventSource"].map((name) => ({
  name,
  message: "Pages reach the game only through transport/index.js.",
}));

const tooNew = ["StaticBlock", "Literal[regex.pattern=/\\(\\?<[=!]/]"].map((selector) => ({
  selector,
  message: "Safari parses this only from 16.4, and the client runs on 15.4.",
}));

/** Forbids these globals, also as properties of window or globalThis. */
const forbid = (names) => ["error", { globals: names, checkGlobalObject: true }];

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error" } },
  {
    files: ["src/nlk/web/**/*.js"],
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
    rules: {
      "no-restricted-properties": ["error", ...markup],
      "no-restricted-globals": forbid(network),
      "no-restricted-syntax": ["error", ...tooNew],
    },
  },
  { files: ["src/nlk/web/{transport,app,device}/**/*.js"], rules: { "no-restricted-globals": "off" } },
  {
    // It must parse in browsers that are too old for the rest.
    files: ["src/nlk/web/browser-check.js"],
    languageOptions: { ecmaVersion: 5, sourceType: "script" },
  },
  {
    files: ["tests/client/*.js"],
    languageOptions: { globals: { ...globals.node, document: "readonly", history: "readonly" } },
  },
];
