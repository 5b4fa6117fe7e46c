import { existsSync } from 'node:fs'
import { copyFile } from 'node:fs/promises'
import { basename, join } from 'node:path'
import { fileStem } from '../../../core/report/file-names'
import type { ExportedFile } from '../../../core/report/options'
import { replaceFile, saveFile, saveFiles } from '../files/write'
import type { Handlers, Session } from '../session'
import { saveAs } from './destination'

/** Nobody is asked about each of many files, so they go where they can replace none. */
function unusedPath(path: string): string {
  let candidate = path
  for (let count = 2; existsSync(candidate); count++) candidate = `${path}-${count}`
  return candidate
}

export function exportOperations(
  session: Session,
): Handlers<'exportReport' | 'tableText' | 'saveTable' | 'saveUpload'> {
  const { files, project, workspace, surroundings } = session
  const { reports, pool } = workspace

  return {
    async exportReport({ options, ...choice }, call) {
      const stem = fileStem(options.title?.trim() || project.status.name || '', 'report')
      async function written(zip: boolean): Promise<ExportedFile[]> {
        const report = await reports.build(choice, call)
        call.onProgress?.({ stage: 'Writing the report' })
        return pool.run('writeReport', { report, options, zip }, call)
      }
      const many = options.format === 'csv'
      if (!many || !surroundings.desktop) {
        const name = many ? `${stem}-tables.zip` : `${stem}.${options.format}`
        return saveAs(session, name, async (path) => saveFile(path, (await written(many))[0].bytes))
      }
      const parent = await surroundings.desktop.chooseFolder()
      if (!parent) return null
      const folder = unusedPath(join(parent, `${stem}-tables`))
      await saveFiles(folder, await written(false))
      return { name: basename(folder) }
    },
    async tableText(request, call) {
      const section = await reports.sectionOf(request, call)
      return pool.run('tableText', { section, id: request.table, format: request.format }, call)
    },
    saveTable: (request, call) =>
      saveAs(session, `${fileStem(request.table, 'table')}.csv`, async (path) => {
        const section = await reports.sectionOf(request, call)
        await saveFile(path, await pool.run('tableCsv', { section, id: request.table }, call))
      }),
    saveUpload({ file }) {
      const { path: source, name } = files.get(file.id)
      return saveAs(session, basename(name), (path) => replaceFile(path, (draft) => copyFile(source, draft)))
    },
  }
}
