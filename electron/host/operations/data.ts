import { existsSync } from 'node:fs'
import { basename } from 'node:path'
import { forSecondFile, type ImportOptions } from '../../../core/data/import/options'
import { gridRows } from '../../../core/data/view/grid'
import { outlineTable } from '../../../core/data/view/summary'
import { Cancelled, InputError } from '../../../core/errors'
import type { TableHandle } from '../../api'
import type { Handlers, Session } from '../session'

type Names =
  | 'chooseFile'
  | 'chooseRecent'
  | 'recentFiles'
  | 'beginUpload'
  | 'previewImport'
  | 'importTable'
  | 'reloadTable'
  | 'outline'
  | 'summariseColumns'
  | 'gridRows'
  | 'firstLook'

export function dataOperations({ files, recent, project, workspace, surroundings }: Session): Handlers<Names> {
  const { tables, pool } = workspace
  const { desktop } = surroundings

  const optionsOf = ({ options, first }: { options: ImportOptions; first?: TableHandle }): ImportOptions =>
    first ? forSecondFile(tables.get(first).options, options) : options

  async function locate(name: string, path?: string): Promise<string> {
    if (!path || !desktop) throw new InputError(`${name} cannot be reloaded. Open its file again instead.`)
    const found = existsSync(path) ? path : await desktop.chooseFile('data', `${name} has moved. Where is it now?`)
    if (!found) throw new Cancelled()
    return found
  }

  return {
    async chooseFile({ accept }) {
      const path = await desktop?.chooseFile(accept)
      return path ? files.choose(path) : null
    },
    recentFiles: () => (desktop ? recent.list() : []),
    chooseRecent: ({ id }) => files.choose(recent.pathOf(id)),
    beginUpload: ({ name }) => files.scratch(name),

    previewImport: (request, call) =>
      pool.run('previewImport', { file: files.get(request.file.id), options: optionsOf(request) }, call),
    async importTable(request, call) {
      const [file, options] = [files.get(request.file.id), optionsOf(request)]
      const table = await tables.read(file, options, call)
      const path = desktop && !file.uploaded ? file.path : undefined
      if (path) recent.add(path)
      return tables.add({ table, options, path })
    },
    async reloadTable({ table: handle }, call) {
      const { table: before, options, path: known } = tables.get(handle)
      const path = await locate(handle.name, known)
      const table = await tables.read({ path, name: basename(path) }, options, call)
      const changes = await pool.run('describeChanges', { before, table }, call)
      const reloaded = tables.add({ table, options, path })
      project.reloaded(handle, reloaded)
      return { table: reloaded, changes }
    },

    async outline({ data }, call) {
      const { table, outcomes } = await tables.prepared(data, call)
      return { outline: outlineTable(table), outcomes }
    },
    gridRows: async ({ data, range }, call) => gridRows((await tables.prepared(data, call)).table, range),
    summariseColumns: async ({ data, range }, call) =>
      pool.run('summariseColumns', { table: (await tables.prepared(data, call)).table, range }, call),
    firstLook: async ({ data, look }, call) =>
      pool.run('firstLook', { table: (await tables.prepared(data, call)).table, look }, call),
  }
}
