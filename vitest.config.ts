import vue from '@vitejs/plugin-vue'
import { defineConfig } from 'vitest/config'
import { assemblyScript } from './scripts/assemblyscript.js'

export default defineConfig({
  plugins: [assemblyScript(), vue()],
  test: { include: ['test/**/*.test.ts'], testTimeout: 60_000, hookTimeout: 60_000, css: { include: /\?raw$/ } },
})
