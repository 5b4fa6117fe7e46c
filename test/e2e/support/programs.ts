import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readFileSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { afterAll } from 'vitest'
import { ROOT } from '../../support/folders'

/** Under .ci/run a missing program is a failure rather than a reason to skip, unless it could not be downloaded. */
export const IN_CI = Boolean(process.env.MARGINALIA_CI)
export const ELECTRON_REQUIRED = IN_CI && !process.env.MARGINALIA_WITHOUT_ELECTRON

const findProgram = (...names: string[]) =>
  names.flatMap((name) => process.env.PATH!.split(delimiter).map((folder) => join(folder, name))).find(existsSync)

export const chromiumPath = process.env.CHROMIUM_PATH ?? findProgram('chromium', 'chromium-browser', 'google-chrome')

/** Looks without loading the package, which would start a download. */
function findElectron() {
  const record = join(ROOT, 'node_modules/electron/path.txt')
  const folder = process.env.ELECTRON_OVERRIDE_DIST_PATH ?? join(ROOT, 'node_modules/electron/dist')
  const path = join(folder, existsSync(record) ? readFileSync(record, 'utf8') : 'electron')
  return existsSync(path) ? path : undefined
}

export const electronPath = findElectron()

const xvfbPath = process.platform === 'linux' ? findProgram('Xvfb') : undefined
export const hasDisplay = process.platform !== 'linux' || Boolean(xvfbPath ?? process.env.DISPLAY)

let xvfb: ReturnType<typeof spawn> | undefined
let display: Promise<string> | undefined
afterAll(() => void xvfb?.kill())

/** The environment of a program with a window: on a virtual screen of this test file's own, if Xvfb is installed. */
export async function displayEnvironment() {
  if (!xvfbPath) return {}
  xvfb ??= spawn(xvfbPath, ['-displayfd', '1', '-screen', '0', '1600x1000x24', '-nolisten', 'tcp'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  })
  display ??= once(xvfb.stdout!, 'data').then(([number]) => `:${String(number).trim()}`)
  return { DISPLAY: await display }
}

/** Chromium refuses to use its sandbox as root. */
export const sandboxArguments = process.getuid?.() === 0 ? ['--no-sandbox'] : []
