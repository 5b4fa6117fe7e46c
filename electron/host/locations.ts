import { join } from 'node:path'

// The Node side is built into dist/node.
export const APP_FOLDER = join(__dirname, '../..')
export const WORKER_FILE = join(__dirname, 'worker.cjs')
export const PRELOAD_FILE = join(__dirname, 'preload.cjs')
