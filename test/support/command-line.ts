import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { ROOT, scratchFolder } from './folders'

export const CLI = join(ROOT, 'dist/node/cli.cjs')

/** Runs the built command line to its end. */
export const marginalia = (args: string[], options: { cwd?: string; env?: NodeJS.ProcessEnv } = {}) =>
  spawnSync(process.execPath, [CLI, ...args], { encoding: 'utf8', maxBuffer: 2 ** 29, ...options })

export function analysisFile(analysis: object, folder = scratchFolder()) {
  const path = join(folder, 'analysis.json')
  writeFileSync(path, JSON.stringify(analysis))
  return path
}

/** Starts the command line and waits for the line that gives the app's address. */
export async function startServing(args: string[], env: NodeJS.ProcessEnv, cli = CLI) {
  const child = spawn(process.execPath, [cli, ...args], {
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  const exited = once(child, 'exit')
  const { value: line } = await createInterface(child.stdout)[Symbol.asyncIterator]().next()
  if (!line) throw new Error('The server ended without giving its address')
  async function stop(signal: NodeJS.Signals = 'SIGTERM') {
    child.kill(signal)
    await exited
  }
  return { line: line as string, address: /http:\S+/.exec(line)![0], pid: child.pid!, stop }
}
