import js from '@eslint/js';
import globals from 'globals';
import typescript from 'typescript-eslint';

export default [
  {
    // The one script in cpp/ is for Emscripten's preprocessor, and does not parse as JavaScript.
    ignores: ['build', 'dist', 'web/*/generated.ts', 'cpp', 'docs/.vitepress/.temp', 'docs/.vitepress/cache'],
  },
  js.configs.recommended,
  ...typescript.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  // Const enums also name offsets and sizes, which may coincide.
  { rules: { '@typescript-eslint/no-duplicate-enum-values': 'off' } },
  { files: ['tests/**'], languageOptions: { globals: globals.jest } },
];
