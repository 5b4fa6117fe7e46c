import { builtinModules } from 'node:module'
import js from '@eslint/js'
import prettier from 'eslint-config-prettier'
import vue from 'eslint-plugin-vue'
import { defineConfig } from 'eslint/config'
import globals from 'globals'
import typescript from 'typescript-eslint'

const NODE = { regex: `^(node:|(${builtinModules.join('|')})$)`, message: 'This folder runs without Node.' }
const ELECTRON = { regex: '^electron(/|$)|/desktop/|/(main|preload)$', message: 'This folder runs without Electron.' }
const WINDOW = { regex: '^(vue|pinia|reka-ui)$|^@vue|/vue$|/renderer/', message: 'Only renderer/ knows the window.' }
const HOST = { regex: '/electron/', message: 'core knows nothing of the host.' }
const PURE = [NODE, ELECTRON, WINDOW, HOST]

const laterSteps = (...folders) => ({
  regex: `^(\\.\\./)+(${folders.join('|')})/`,
  message: 'Data moves one way: see docs/architecture.md.',
})
const ENGINES = ['analysis', 'linear', 'gp', 'james-stein']

/** The rule on imports does not see `import()`. A selector's pattern cannot hold a plain slash. */
const forLazyImports = ({ regex, message }) => ({
  selector: `ImportExpression[source.value=/${regex.replaceAll('/', '\\u002F')}/]`,
  message,
})

/** A later entry replaces an earlier one for the files that both match. */
const forbid = (files, patterns) => ({
  files: [files],
  rules: {
    '@typescript-eslint/no-restricted-imports': ['error', { patterns }],
    'no-restricted-syntax': ['error', ...patterns.map(forLazyImports)],
  },
})

const globalsOnlyIn = (home, other) => Object.keys(home).filter((name) => !(name in other))
const NODE_GLOBALS = globalsOnlyIn(globals.node, globals.browser)
const BROWSER_GLOBALS = globalsOnlyIn(globals.browser, globals.node)
const OUTSIDE_WORLD = ['fetch', 'WebSocket', 'navigator', 'localStorage', 'sessionStorage']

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
      'max-lines': ['error', 400],
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
    },
  },
  forbid('core/**', PURE),
  forbid('core/{data,report}/**', [...PURE, laterSteps(...ENGINES)]),
  forbid('core/numeric/**', [...PURE, laterSteps(...ENGINES, 'data', 'report')]),
  forbid('electron/**', [WINDOW]),
  forbid('electron/{host/**,command-line/**,api.ts,cli.ts,worker.ts}', [WINDOW, ELECTRON]),
  forbid('renderer/**', [
    NODE,
    {
      regex: '^electron(/|$)|/electron/',
      message: 'The window reaches the host through its API alone.',
      allowTypeImports: true,
    },
  ]),
  {
    files: ['core/**'],
    rules: { 'no-restricted-globals': ['error', ...NODE_GLOBALS, ...BROWSER_GLOBALS, ...OUTSIDE_WORLD] },
  },
  { files: ['renderer/**'], rules: { 'no-restricted-globals': ['error', ...NODE_GLOBALS] } },
)
