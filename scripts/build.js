// Builds the app into dist/. Name parts to build only those: node scripts/build.js [node] [renderer] [icon]
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { initWasm, Resvg } from '@resvg/resvg-wasm'
import vue from '@vitejs/plugin-vue'
import { build } from 'vite'
import { assemblyScript } from './assemblyscript.js'
import { buildForNode, common, root } from './build-for-node.js'
import { notices } from './notices.js'

/** The largest size that a platform's icon holds. electron-builder derives the others. */
const ICON_PIXELS = 1024

const entries = (...names) => Object.fromEntries(names.map((name) => [name, join(root, `electron/${name}.ts`)]))

const parts = {
  async node() {
    await buildForNode(entries('cli', 'main', 'worker'), join(root, 'dist/node'), { plugins: [notices()] })
    // On its own, because a sandboxed preload cannot load a shared chunk.
    await buildForNode(entries('preload'), join(root, 'dist/node'), { emptyOutDir: false })
  },
  renderer: () =>
    build({
      ...common,
      root: join(root, 'renderer'),
      base: './',
      plugins: [assemblyScript(), vue(), notices()],
      build: {
        outDir: join(root, 'dist/renderer'),
        emptyOutDir: true,
        assetsInlineLimit: 0,
        chunkSizeWarningLimit: 1500,
      },
    }),
  async icon() {
    await initWasm(readFileSync(new URL(import.meta.resolve('@resvg/resvg-wasm/index_bg.wasm'))))
    const logo = readFileSync(join(root, 'renderer/logo.svg'), 'utf8')
    const image = new Resvg(logo, { fitTo: { mode: 'width', value: ICON_PIXELS } }).render()
    mkdirSync(join(root, 'dist'), { recursive: true })
    writeFileSync(join(root, 'dist/icon.png'), image.asPng())
  },
}

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts)
for (const name of chosen) await parts[name]()
