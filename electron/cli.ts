#!/usr/bin/env node
import { InputError, plainMessage } from '../core/errors'
import { version } from '../package.json'
import { parseArguments, USAGE } from './command-line/arguments'
import type { jobs } from './host/jobs'
import { WORKER_FILE } from './host/locations'
import { Pool } from './host/threads/pool'

async function main(): Promise<void> {
  const command = parseArguments(process.argv.slice(2))
  if (command.name === 'help') return console.log(USAGE)
  if (command.name === 'version') return console.log(version)
  if (command.name === 'open') return (await import('./command-line/open')).openApp(command)
  // The worker starts while the rest of this program loads.
  const pool = new Pool<typeof jobs>(WORKER_FILE, command.threads)
  try {
    console.log(await (await import('./command-line/run')).run(command, pool))
  } finally {
    await pool.close()
  }
}

main().catch((error: unknown) => {
  console.error(process.env.MARGINALIA_DEBUG ? error : plainMessage(error))
  process.exitCode = error instanceof InputError ? 2 : 1
})
