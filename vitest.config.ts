import { availableParallelism } from 'node:os'
import vue from '@vitejs/plugin-vue'
import { defineConfig } from 'vitest/config'
import { assemblyScript } from './scripts/assemblyscript.js'
import { sourceHash } from './scripts/source-hash.js'

const cores = availableParallelism()
/** An app under test is several processes, and needs two cores to itself. */
const apps = Math.max(1, cores >> 1)

export default defineConfig({
  plugins: [assemblyScript(), vue()],
  define: sourceHash(),
  test: {
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 20_000 } },
    css: { include: /\?raw$/ },
    // Each group waits for the one before it.
    projects: [
      { name: 'unit', include: ['test/**/*.test.ts'], exclude: ['test/{e2e,release}/**'], maxWorkers: cores },
      { name: 'e2e', include: ['test/e2e/**/*.test.ts'], maxWorkers: apps, testTimeout: 120_000 },
      { name: 'release', include: ['test/release/*.test.ts'], maxWorkers: 1, testTimeout: 300_000 },
    ].map((project, groupOrder) => ({ extends: true, test: { ...project, sequence: { groupOrder } } })),
  },
})
