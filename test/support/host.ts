import { join } from 'node:path'
import { afterAll } from 'vitest'
import { parseAnalysis } from '../../core/analysis/schema'
import { received } from '../../core/errors'
import { fromJson, toJson } from '../../core/json'
import type { CallOptions, Host, Notice, Reply } from '../../electron/api'
import type { jobs } from '../../electron/host/jobs'
import { type Desktop, Session } from '../../electron/host/session'
import { Pool } from '../../electron/host/threads/pool'
import { ROOT, scratchFolder } from './folders'

export const WORKER = join(ROOT, 'dist/node/worker.cjs')

const sessions: Session[] = []
afterAll(() => Promise.all(sessions.map((session) => session.end())))

/** The host with its built workers, called as the window calls it. Set `dialogs.answer` to what the user would pick. */
export function openHost({ home = scratchFolder(), threads = undefined as number | undefined } = {}) {
  const dialogs = { answer: undefined as string | undefined, asked: 0 }
  const ask = async () => (dialogs.asked++, dialogs.answer)
  const desktop: Desktop = { chooseFile: ask, chooseDestination: ask, chooseFolder: ask, setTheme() {} }
  const notices: Notice[] = []
  const session = new Session({
    pool: new Pool<typeof jobs>(WORKER, threads),
    appFolder: ROOT,
    settingsFolder: home,
    desktop,
    notify: (notice) => notices.push(notice),
    statusChanged() {},
  })
  sessions.push(session)

  let lastJob = 0
  const operation =
    (name: string) =>
    async (request: unknown, { signal }: CallOptions = {}) => {
      const job = ++lastJob
      signal?.addEventListener('abort', () => session.cancel(job))
      const reply = fromJson(await session.call(name, job, toJson(request))) as Reply
      if ('error' in reply) throw received(reply.error)
      return reply.value
    }
  const host = new Proxy({} as Host, { get: (_, name: string) => operation(name) })

  /** Imports a file, and gives the reference that requests name it by. */
  async function load(path: string, options = {}) {
    return { table: await host.importTable({ file: session.files.choose(path), options }), steps: [] }
  }
  const run = (data: Parameters<Host['run']>[0]['data'], analysis: object, options?: CallOptions) =>
    host.run({ data, analysis: parseAnalysis(analysis) }, options)
  return { host, session, home, dialogs, notices, load, run }
}
