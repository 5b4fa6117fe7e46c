import { existsSync } from 'node:fs'
import { basename } from 'node:path'
import { gridRows } from '../../../core/data/view/grid'
import { outlineTable } from '../../../core/data/view/summary'
import { Cancelled, InputError } from '../../../core/errors'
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

    previewImport: ({ file, options }, call) => pool.run('previewImport', { file: files.get(file.id), options }, call),
    async importTable({ file: { id }, options }, call) {
      const file = files.get(id)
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
