import { defineStore } from 'pinia'
import { shallowRef } from 'vue'
import type { ImportOptions } from '../../core/data/import/options'
import type { CallOptions, Example, FileHandle, OpenProject, Startup, TableHandle } from '../../electron/api'
import { stepsThatMisfit } from '../data/prepare/reload'
import { newAnalysis } from '../forms/new-analysis'
import { host } from '../host'
import { notify, notifyFailure } from '../ui'
import { newEntry, useAnalyses } from './analyses'
import { useDialogs } from './dialogs'
import { useProject } from './project'
import { useResults } from './results'

/** Opening, saving and closing. */
export const useFiles = defineStore('files', () => {
  const project = useProject()
  const analyses = useAnalyses()
  const results = useResults()
  const { waitFor, askToSave } = useDialogs()
  const startup = shallowRef<Startup>()
  /** The file in the import preview: the data of a new project, or the second file of the analysis `predictFor`. */
  const importing = shallowRef<{ file: FileHandle; predictFor?: string; first?: TableHandle }>()

  async function start(): Promise<void> {
    const reply = await host.start()
    project.load(reply.project)
    startup.value = reply
    if (reply.project?.recovered) notify('Marginalia did not close properly. Your work has been restored.', 'warning')
    if (reply.file) await open(reply.file)
  }

  async function save(as = false): Promise<boolean> {
    const document = project.document!
    const saved = await waitFor('Saving', (options) => host.saveProject({ document, as }, options), { asksFirst: true })
    if (!saved) return false
    project.markSaved(document, saved.name)
    notify(`Saved ${saved.name}.`)
    return true
  }

  async function mayReplaceProject(): Promise<boolean> {
    if (!project.unsaved) return true
    const answer = await askToSave()
    return answer === 'save' ? save() : answer === 'discard'
  }

  async function replaceProject(name: string, read: (options: CallOptions) => Promise<OpenProject>): Promise<void> {
    const opened = (await mayReplaceProject()) && (await waitFor(`Opening ${name}`, read))
    if (!opened) return
    importing.value = undefined
    project.load(opened)
    project.goTo({ screen: 'analyses', analysisId: '' })
  }

  async function open(file: FileHandle): Promise<void> {
    if (file.kind === 'data') importing.value = { file }
    else await replaceProject(file.name, (options) => host.openProject({ file }, options))
  }

  const choose = (accept: 'any' | 'data'): Promise<FileHandle | null | undefined> =>
    waitFor('Opening the file', (options) => host.chooseFile({ accept }, options), { asksFirst: true })

  async function openChosen(): Promise<void> {
    const file = await choose('any')
    if (file) await open(file)
  }

  async function openDropped(dropped: File): Promise<void> {
    const file = await waitFor(`Opening ${dropped.name}`, (options) => host.upload(dropped, options))
    if (file) await open(file)
  }

  const openPasted = (cells: string): Promise<void> => openDropped(new File([cells], 'Pasted cells.tsv'))

  const openRecent = (id: string): Promise<void> => host.chooseRecent({ id }).then(open, notifyFailure)

  const openExample = ({ id, title }: Example): Promise<void> =>
    replaceProject(title, (options) => host.openExample({ id }, options))

  async function chooseSecondFile(predictFor: string): Promise<void> {
    const file = await choose('data')
    if (file) importing.value = { file, predictFor, first: project.document!.data.table }
  }

  async function acceptImport(options: ImportOptions): Promise<void> {
    const { file, predictFor, first } = importing.value!
    if (predictFor === undefined) {
      return replaceProject(file.name, async (call) => {
        const table = await host.importTable({ file, options }, call)
        return { document: { data: { table, steps: [] }, analyses: [newEntry(newAnalysis('linear'))] }, unsaved: false }
      })
    }
    const newData = await waitFor(`Opening ${file.name}`, (call) => host.importTable({ file, options, first }, call))
    if (!newData) return
    importing.value = undefined
    analyses.update(predictFor, { newData })
    results.runs.get(predictFor)?.seek('predictions')
  }

  async function reloadSource(): Promise<void> {
    const { table } = project.document!.data
    const reloaded = await waitFor(`Reading ${table.name} again`, (options) => host.reloadTable({ table }, options))
    if (!reloaded || project.document?.data.table !== table) return
    project.edit({ data: { ...project.document.data, table: reloaded.table } })
    const changes = reloaded.changes.length
      ? [...reloaded.changes, ...(await stepsThatMisfit(project.document.data))]
      : []
    notify([`Read ${table.name} again.`, ...changes].join('\n'), changes.length ? 'warning' : 'info')
  }

  async function close(): Promise<void> {
    if (!(await mayReplaceProject())) return
    project.load()
    await host.closeProject()
  }

  return {
    startup,
    importing,
    start,
    open,
    openChosen,
    openDropped,
    openPasted,
    openRecent,
    openExample,
    chooseSecondFile,
    acceptImport,
    reloadSource,
    save,
    close,
  }
})
