import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

export default defineConfig(
  { ignores: ["js/generated"] },
  js.configs.recommended,
  typescript.configs.recommended,
  { files: ["test/**", "scripts/*.js"], languageOptions: { globals: globals.node } },
  { files: ["test/playground/**"], languageOptions: { globals: globals.browser } },
  { files: ["**/*.cjs"], rules: { "@typescript-eslint/no-require-imports": "off" } },
  {
    files: ["js/**/*.ts", "playground/**/*.ts", "scripts/*.ts"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { "@typescript-eslint/explicit-function-return-type": "error" },
  },
);
