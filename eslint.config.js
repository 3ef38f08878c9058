import js from '@eslint/js';
import {defineConfig, globalIgnores} from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

export default defineConfig(
  globalIgnores(['build*/', 'data/', '*-data/']),
  js.configs.recommended,
  {rules: {eqeqeq: 'error', 'max-len': ['error', {code: 100}], 'prefer-const': 'error'}},
  {files: ['**/*.{js,cjs}'], languageOptions: {globals: globals.node}},
  // Browser tests hand functions to the page.
  {files: ['tests/browser/**'], languageOptions: {globals: globals.browser}},
  {files: ['tests/bench/**'], languageOptions: {globals: {Bun: 'readonly'}}},
  {
    files: ['actors/**/*.{ts,tsx}'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: {parserOptions: {projectService: true}},
  },
);
