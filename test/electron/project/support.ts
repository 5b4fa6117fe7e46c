import { copyFileSync } from 'node:fs'
import { join } from 'node:path'
import { parseAnalysis } from '../../../core/analysis/schema'
import type { ProjectDocument } from '../../../electron/api'
import { requestsOf } from '../../../electron/host/project/document'
import { examplePath, scratchFolder } from '../../support/folders'
import { openHost } from '../../support/host'

/** A prepared table with a finished analysis and a note, in a host whose dialogs answer with `path`. */
export async function startStudy() {
  const opened = openHost({ threads: 1 })
  const folder = scratchFolder()
  const [source, path] = [join(folder, 'cement.csv'), join(folder, 'study.marginalia')]
  copyFileSync(examplePath('hald.csv'), source)
  const { table } = await opened.load(source)
  const document: ProjectDocument = {
    data: { table, steps: [{ step: 'compute', name: 'root', formula: 'sqrt(x3)' }] },
    analyses: [{ id: 'a', analysis: parseAnalysis({ analysis: 'linear', response: 'y' }), notes: 'First' }],
  }
  const sections = await opened.host.run(requestsOf(document)[0])
  await opened.host.keep({ document, unsaved: true })
  opened.dialogs.answer = path
  return { ...opened, folder, source, path, document, sections }
}

export const withNotes = (document: ProjectDocument, notes: string): ProjectDocument => ({
  ...document,
  analyses: document.analyses.map((entry) => ({ ...entry, notes })),
})

export async function openSaved(path: string) {
  const opened = openHost({ threads: 1 })
  return { ...opened, ...(await opened.host.openProject({ file: opened.session.files.choose(path) })) }
}
