import { execFile, spawn } from 'node:child_process'
import { createRequire } from 'node:module'
import { resolve } from 'node:path'
import { promisify } from 'node:util'
import open from 'open'
import { withFile } from '../host/files/read'
import { settingsFolder } from '../host/files/settings'
import type { jobs } from '../host/jobs'
import { APP_FOLDER, WORKER_FILE } from '../host/locations'
import { startServer } from '../host/server'
import { Pool } from '../host/threads/pool'
import type { OpenCommand } from './arguments'
import { localFile } from './load'

/** An exit with an error as soon as this is a failure to start. */
const STARTING_MS = 10_000
const SLOW_MS = 2000
const DOWNLOAD_MS = 300_000

const hasDisplay = (): boolean =>
  ['darwin', 'win32'].includes(process.platform) || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY)

/** The package downloads Electron when first loaded, and talks as it does, so it is loaded in a process of its own. */
async function findElectron(): Promise<string | undefined> {
  const slow = setTimeout(() => process.stderr.isTTY && console.error('Downloading Electron, once only…'), SLOW_MS)
  try {
    const args = ['-p', 'require(process.argv[1])', createRequire(WORKER_FILE).resolve('electron')]
    const { stdout } = await promisify(execFile)(process.execPath, args, { timeout: DOWNLOAD_MS })
    return stdout.trim().split('\n').at(-1)
  } catch {
    return undefined
  } finally {
    clearTimeout(slow)
  }
}

/** Runs the desktop app until it quits. If it cannot be run, returns why. */
async function runDesktop({ file, sandbox }: OpenCommand): Promise<string | undefined> {
  if (!hasDisplay()) return 'There is no display'
  const electron = await findElectron()
  if (!electron) return 'Electron is not installed or could not be downloaded'
  if (sandbox && process.getuid?.() === 0) return 'Electron does not run as root without --no-sandbox'
  const args = [...(sandbox ? [] : ['--no-sandbox']), APP_FOLDER, ...(file ? [resolve(file)] : [])]
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined }
  const started = performance.now()
  const child = spawn(electron, args, { env, stdio: process.env.MARGINALIA_DEBUG ? 'inherit' : 'ignore' })
  let interrupted = false
  const passOn = (signal: NodeJS.Signals): void => void (interrupted = child.kill(signal))
  process.on('SIGINT', passOn).on('SIGTERM', passOn)
  const code = await new Promise((settle) => child.on('error', () => settle(1)).on('exit', settle))
  process.off('SIGINT', passOn).off('SIGTERM', passOn)
  if (code === 0 || interrupted) return undefined
  if (performance.now() - started < STARTING_MS) return 'Electron could not start'
  process.exitCode = 1
}

async function serve({ file, port, openBrowser }: OpenCommand, reason?: string): Promise<void> {
  const pool = new Pool<typeof jobs>(WORKER_FILE)
  const server = await startServer({ pool, appFolder: APP_FOLDER, settingsFolder: settingsFolder(), port, file })
  console.log(`${reason ? `${reason}, so ` : ''}Marginalia is in your browser at ${server.address} (Ctrl+C stops it)`)
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => void server.close())
  if (openBrowser && hasDisplay()) await open(server.invitation).catch(() => {})
}

export async function openApp(command: OpenCommand): Promise<void> {
  // A mistyped name is refused here, where it was typed.
  if (command.file !== undefined) await withFile(localFile(command.file), () => {})
  if (command.browser) return serve(command)
  const reason = await runDesktop(command)
  if (reason) await serve(command, reason)
}
