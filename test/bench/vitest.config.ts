import { defineConfig } from 'vitest/config'
import { assemblyScript } from '../../scripts/assemblyscript.js'

const HOUR = 3_600_000

export default defineConfig({
  plugins: [assemblyScript()],
  test: {
    include: ['test/bench/*.bench.ts'],
    // One at a time, so that each has the whole machine.
    fileParallelism: false,
    disableConsoleIntercept: true,
    testTimeout: HOUR,
    hookTimeout: HOUR,
  },
})
