import { defineConfig } from 'vitest/config'

export default defineConfig({ test: { include: ['test/pictures/take.ts'], testTimeout: 120_000 } })
