import { join } from 'node:path'
import { build } from 'vite'
import { assemblyScript } from './assemblyscript.js'
import { sourceHash } from './source-hash.js'

export const root = join(import.meta.dirname, '..')
export const common = { configFile: false, logLevel: 'warn', publicDir: false }

/** CommonJS with every library inside, so that the app needs no node_modules. What is imported lazily is split off. */
export function buildForNode(input, outDir, { plugins = [], emptyOutDir = true } = {}) {
  return build({
    ...common,
    root,
    define: sourceHash(),
    plugins: [assemblyScript(), ...plugins],
    // Otherwise the font library reads a file from beside its own source.
    resolve: { alias: { '#binary-trie': join(root, 'node_modules/unicode-properties/binaryTrie.browser.js') } },
    ssr: { noExternal: true, external: ['electron'] },
    build: {
      ssr: true,
      outDir,
      emptyOutDir,
      target: 'node20',
      rolldownOptions: {
        input,
        external: ['bufferutil', 'utf-8-validate'],
        output: { format: 'cjs', comments: false, entryFileNames: '[name].cjs', chunkFileNames: '[name]-[hash].cjs' },
      },
    },
  })
}
