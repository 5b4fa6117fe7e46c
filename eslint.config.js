import js from '@eslint/js'
import prettier from 'eslint-config-prettier'
import vue from 'eslint-plugin-vue'
import { defineConfig } from 'eslint/config'
import globals from 'globals'
import typescript from 'typescript-eslint'

const forbid = (files, message, patterns, { allowTypeImports = false } = {}) => ({
  files,
  rules: {
    '@typescript-eslint/no-restricted-imports': [
      'error',
      { patterns: patterns.map((regex) => ({ regex, message, allowTypeImports })) },
    ],
  },
})

export default defineConfig(
  { ignores: ['dist', 'release', 'test-results'] },
  js.configs.recommended,
  typescript.configs.recommended,
  vue.configs['flat/recommended'],
  prettier,
  { files: ['**/*.js'], languageOptions: { globals: globals.node } },
  {
    files: ['**/*.vue'],
    languageOptions: { globals: globals.browser, parserOptions: { parser: typescript.parser } },
    rules: { 'vue/no-v-html': 'error', 'vue/require-default-prop': 'off' },
  },
  {
    files: ['{core,electron,renderer}/**/*.{ts,vue}'],
    rules: {
      eqeqeq: 'error',
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
    },
  },
  forbid(['core/**'], 'core is pure TypeScript.', ['^node:', '^(electron|vue|pinia)$', '/(electron|renderer)/']),
  { files: ['core/**'], rules: { 'no-restricted-globals': ['error', 'window', 'document', 'process', 'Buffer'] } },
  forbid(['electron/*'], 'The Node side knows nothing of the window.', ['^(vue|pinia)$', '/renderer/']),
  forbid(['electron/host/**'], 'The host also runs without Electron.', ['^(electron|vue|pinia)$', '/renderer/']),
  forbid(
    ['renderer/**'],
    'The window reaches the host through its API alone.',
    ['^node:', '^electron$', '/electron/'],
    {
      allowTypeImports: true,
    },
  ),
)
