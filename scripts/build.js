// Builds the app into dist/. Name parts to build only those: node scripts/build.js [node] [renderer]
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import vue from '@vitejs/plugin-vue'
import { build } from 'vite'
import { assemblyScript } from './assemblyscript.js'
import { buildForNode, common, root } from './build-for-node.js'

const entries = (...names) => Object.fromEntries(names.map((name) => [name, join(root, `electron/${name}.ts`)]))

const parts = {
  async node() {
    await buildForNode(entries('cli', 'main', 'worker'), join(root, 'dist/node'))
    // On its own, because a sandboxed preload cannot load a shared chunk.
    await buildForNode(entries('preload'), join(root, 'dist/node'), { emptyOutDir: false })
  },
  renderer: () =>
    existsSync(join(root, 'renderer/index.html')) &&
    build({
      ...common,
      root: join(root, 'renderer'),
      base: './',
      plugins: [assemblyScript(), vue()],
      build: {
        outDir: join(root, 'dist/renderer'),
        emptyOutDir: true,
        assetsInlineLimit: 0,
        chunkSizeWarningLimit: 1500,
      },
    }),
}

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts)
for (const name of chosen) await parts[name]()
