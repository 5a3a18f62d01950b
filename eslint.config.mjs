import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import ts from "typescript-eslint";

/** Which folders each folder may import. The simulator stands alone so that it can disagree with the client. */
const mayImport = {
  model: [],
  simulator: [],
  alicloud: ["model"],
  mysql: ["model"],
  plan: ["alicloud", "model"],
  provider: ["plan", "alicloud", "model"],
  policies: ["alicloud", "model"],
  cli: ["policies", "plan", "mysql", "alicloud", "model", "simulator"],
};

const importDirection = Object.entries(mayImport).map(([folder, allowed]) => {
  const forbidden = [...Object.keys(mayImport), "scripts", "bench", "test"].filter(
    (other) => other !== folder && !allowed.includes(other),
  );
  const message = `${folder} may import ${allowed.join(", ") || "no other folder"}.`;
  return {
    files: [`${folder}/**/*.ts`],
    rules: {
      "no-restricted-imports": [
        "error",
        { patterns: [{ regex: `^(\\.\\./)+(${forbidden.join("|")})(/|$)`, message }] },
      ],
    },
  };
});

export default defineConfig(
  { ignores: ["dist", "coverage"] },
  js.configs.recommended,
  {
    files: ["**/*.ts"],
    ignores: ["test/**", "examples/**"],
    extends: [ts.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true, allowBoolean: true }],
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      "@typescript-eslint/no-unused-vars": ["error", { ignoreRestSiblings: true, argsIgnorePattern: "^_" }],
    },
  },
  {
    files: ["test/**/*.ts", "examples/**/*.ts"],
    extends: [ts.configs.recommended],
    rules: { "@typescript-eslint/no-unused-vars": ["error", { ignoreRestSiblings: true, argsIgnorePattern: "^_" }] },
  },
  {
    files: ["**/*.js", "**/*.mjs", "**/*.cjs"],
    languageOptions: {
      globals: Object.fromEntries(
        ["require", "module", "exports", "process", "console", "__dirname"].map((name) => [name, "readonly"]),
      ),
    },
  },
  importDirection,
);
