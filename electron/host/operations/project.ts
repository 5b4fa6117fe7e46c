import { randomUUID } from 'node:crypto'
import { readFile } from 'node:fs/promises'
import { basename, join } from 'node:path'
import { parseAnalysis } from '../../../core/analysis/schema'
import { InputError, plainMessage } from '../../../core/errors'
import { version } from '../../../package.json'
import type { CallOptions, Saved } from '../../api'
import { examples } from '../examples'
import { requestsOf } from '../project/document'
import type { Handlers, Session } from '../session'
import { saveAs } from './destination'

type Names = 'start' | 'setTheme' | 'openExample' | 'openProject' | 'keep' | 'saveProject' | 'closeProject'

/** Saves the document that was last kept. Once begun it cannot be stopped, not even by closing the window. */
export async function saveProject(session: Session, as = false, { onProgress }: CallOptions = {}): Promise<Saved> {
  const { project, recent, surroundings } = session
  const { path: known } = project.status
  async function write(path: string): Promise<void> {
    await project.save(path, { onProgress })
    if (surroundings.desktop) recent.add(path)
  }
  if (as || !known || !surroundings.desktop) {
    return saveAs(session, (surroundings.desktop && known) || project.fileName, write)
  }
  await write(known)
  return { name: basename(known) }
}

export function projectOperations(session: Session): Handlers<Names> {
  const { files, project, recent, workspace, surroundings } = session
  const { desktop, notify } = surroundings
  let recovery: Promise<void> | undefined

  return {
    async start() {
      await (recovery ??= project.recover().catch((error) => {
        notify({ event: 'problem', value: `Unsaved work could not be restored. ${plainMessage(error)}` })
      }))
      const { waitingFile } = session
      session.waitingFile = undefined
      const isIdle = !session.windowStarted && waitingFile === undefined && !project.current
      // Nothing depends on it, and closing the window cancels it.
      if (isIdle) workspace.pool.run('warmUp', {}).catch(() => {})
      session.windowStarted = true
      return {
        desktop: desktop !== undefined,
        platform: process.platform,
        version,
        examples: examples.map(({ id, title, description, shape }) => ({ id, title, description, shape })),
        project: project.current,
        file: waitingFile === undefined ? undefined : files.choose(waitingFile),
      }
    },
    setTheme: ({ theme }) => desktop?.setTheme(theme),

    async openExample({ id }, call) {
      const example = examples.find((other) => other.id === id)
      if (!example) throw new InputError(`There is no example “${id}”.`)
      // Copied out, because the packaged app holds it in an archive.
      const copy = await files.scratch(`${id}.csv`, await readFile(join(surroundings.appFolder, `examples/${id}.csv`)))
      const table = workspace.tables.add({
        table: await workspace.tables.read(files.get(copy.id), {}, call),
        options: {},
      })
      const analyses = example.analyses.map((analysis, k) => ({
        id: randomUUID(),
        analysis: parseAnalysis(analysis),
        ...(k === 0 && example.notes && { notes: example.notes }),
      }))
      const document = { data: { table, steps: [] }, analyses }
      for (const request of requestsOf(document)) await workspace.results.sections(request, call)
      project.keep(document, false, example.title)
      return project.current!
    },
    async openProject({ file: { id } }, call) {
      const file = files.get(id)
      await project.open(file, call)
      if (desktop && !file.uploaded) recent.add(file.path)
      return project.current!
    },
    keep: ({ document, unsaved }) => project.keep(document, unsaved),
    saveProject({ document, as }, call) {
      project.keep(document)
      return saveProject(session, as, call)
    },
    closeProject: () => project.close(),
  }
}
