import { spawnSync } from 'node:child_process'
import * as fs from 'node:fs'
import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { parseAnalysis } from '../../../core/analysis/schema'
import { replaceFile, saveFile } from '../../../electron/host/files/write'
import { requestsOf } from '../../../electron/host/project/document'
import { marginalia } from '../../support/command-line'
import { scratchFolder } from '../../support/folders'
import { openHost } from '../../support/host'
import { openSaved, startStudy, withNotes } from './support'

/** Makes this process's writes fail past a size, as on a disk that fills up. */
const limitFileSize = (bytes: number | 'unlimited') =>
  spawnSync('prlimit', [`--pid=${process.pid}`, `--fsize=${bytes}:`]).status === 0

test('a project opens elsewhere whole, and is shown and exported without recomputing', async () => {
  const { host, path, source, document, sections } = await startStudy()
  expect(await host.saveProject({ document })).toEqual({ name: 'study.marginalia' })
  fs.rmSync(source)
  expect(fs.readFileSync(path, 'latin1')).not.toContain(source)

  const other = await openSaved(path)
  const jobs = vi.spyOn(other.session.workspace.pool, 'run')
  expect(other).toMatchObject({ document, name: 'study', unsaved: false })
  const [request] = requestsOf(other.document)
  expect(await other.host.runIfQuick(request)).toEqual({ sections })
  other.dialogs.answer = `${path}.html`
  const chapters = [{ id: 'a', omit: [] }]
  await other.host.exportReport({ document, chapters, options: { format: 'html', paper: 'a4' } })
  expect(fs.readFileSync(`${path}.html`, 'utf8')).toContain('sqrt(x3)')
  expect(jobs.mock.calls.map(([name]) => name)).toEqual(['prepare', 'writeReport'])
})

test('a new view of a reopened analysis needs no new fit, and saving before it is built loses nothing', async () => {
  const { host, path, document, sections } = await startStudy()
  const analysis = parseAnalysis({ ...document.analyses[0].analysis, view: { level: 0.8 } })
  const changed = { ...document, analyses: [{ id: 'a', analysis }] }
  await host.saveProject({ document: changed })

  const other = await openSaved(path)
  const jobs = vi.spyOn(other.session.workspace.pool, 'run')
  expect(await other.host.run(requestsOf(document)[0])).toEqual(sections)
  expect(await other.host.run(requestsOf(changed)[0])).toEqual(await host.run(requestsOf(changed)[0]))
  expect(jobs.mock.calls.map(([name]) => name)).toEqual(['prepare', 'sections'])
})

test('the command line reproduces a project’s numbers', async () => {
  const { host, session, path, document } = await startStudy()
  await host.saveProject({ document })
  const expected = await session.workspace.results.result(requestsOf(document)[0], {})
  const [{ models, coefficients, notes }] = JSON.parse(marginalia(['run', path]).stdout).analyses
  expect({ models, coefficients }).toEqual({ models: expected.models, coefficients: expected.coefficients })
  expect(notes).toEqual([expect.stringContaining('sqrt(x3)')])
  expect(marginalia(['run', path, '--pdf', path]).stderr).toContain('would be overwritten')
})

test('the command line skips an analysis that is still being set up, and names one that cannot run', async () => {
  const { host, path, document } = await startStudy()
  async function runWith(settings: object) {
    const added = { id: 'b', analysis: parseAnalysis({ analysis: 'linear', title: 'Second try', ...settings }) }
    await host.saveProject({ document: { ...document, analyses: [...document.analyses, added] } })
    return marginalia(['run', path])
  }
  expect(JSON.parse((await runWith({ response: 'y', predictors: [] })).stdout).analyses).toHaveLength(1)
  expect(await runWith({ response: 'gone' })).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^Second try: /),
  })
})

test('a second file shares the first’s missing codes, beside its own', async () => {
  const { host, session, load } = openHost({ threads: 1 })
  const path = join(scratchFolder(), 'rows.csv')
  fs.writeFileSync(path, 'x,y\n-999,1\n2,-1\n3,5')
  const { table: first } = await load(path, { missing: [-999] })
  const request = { file: session.files.choose(path), options: { missing: [-1] }, first }
  const data = { table: await host.importTable(request), steps: [] }
  const rows = await host.gridRows({ data, range: { row: 0, rows: 3, column: 0, columns: 2 } })
  expect(rows.map(({ cells }) => cells.join())).toEqual([',1', '2,', '3,5'])
  expect((await host.previewImport(request)).rows).toEqual(rows)
})

test('a project that moves with its source can reload it', async () => {
  const { host, folder, document } = await startStudy()
  await host.saveProject({ document })
  const moved = join(scratchFolder(), 'moved')
  fs.renameSync(folder, moved)
  fs.appendFileSync(join(moved, 'cement.csv'), '1,2,3,4,5\n')
  const other = await openSaved(join(moved, 'study.marginalia'))
  const { table } = await other.host.reloadTable(other.document.data)
  const data = { ...other.document.data, table }
  expect((await other.host.outline({ data })).outline.rowCount).toBe(14)
  await other.host.saveProject({ document: { ...other.document, data } })
  expect(other.dialogs.asked).toBe(0)
})

test('Save asks where only once, and never writes other data over the project', async () => {
  const { host, dialogs, load, source, document } = await startStudy()
  await host.saveProject({ document })
  await host.saveProject({ document: withNotes(document, 'Second') })
  expect(dialogs.asked).toBe(1)
  dialogs.answer = undefined
  expect(await host.saveProject({ document, as: true })).toBeNull()
  expect(await host.saveProject({ document: { data: await load(source), analyses: [] } })).toBeNull()
  expect(dialogs.asked).toBe(3)
})

test('saves land in order, even if the window closes meanwhile', async () => {
  const { host, session, path, document } = await startStudy()
  await host.saveProject({ document })
  const saves = ['2', '3', '4'].map((notes) => host.saveProject({ document: withNotes(document, notes) }))
  await session.end()
  await Promise.all(saves)
  expect((await openSaved(path)).document.analyses[0].notes).toBe('4')
})

test.runIf(limitFileSize('unlimited'))('a disk that fills during a save leaves the old file whole', async () => {
  const { host, session, folder, path, document } = await startStudy()
  await host.saveProject({ document })
  const before = fs.readFileSync(path)
  const changed = withNotes(document, 'Second')
  limitFileSize(before.length >> 1)
  try {
    await host.keep({ document: changed, unsaved: true })
    await expect(host.saveProject({ document: changed })).rejects.toThrow('study.marginalia cannot be written')
    await session.project.written()
  } finally {
    limitFileSize('unlimited')
  }
  expect(fs.readFileSync(path).equals(before)).toBe(true)
  expect(fs.readdirSync(folder)).toEqual(['cement.csv', 'study.marginalia'])
  expect(session.project.status.unsaved).toBe(true)
  await host.saveProject({ document: changed })
  expect((await openSaved(path)).document).toEqual(changed)
})

test.runIf(fs.existsSync('/dev/full'))('a full disk is named as the cause', async () => {
  const saving = replaceFile(join(scratchFolder(), 'a.pdf'), () => writeFile('/dev/full', 'x'))
  await expect(saving).rejects.toThrow('a.pdf cannot be written: the disk is full.')
})

test.skipIf(process.platform === 'win32')('saving keeps a file’s permissions, and a link to it', async () => {
  const [file, link] = [join(scratchFolder(), 'private'), join(scratchFolder(), 'link')]
  fs.writeFileSync(file, 'old', { mode: 0o640 })
  fs.symlinkSync(file, link)
  await saveFile(link, 'new')
  expect([fs.readFileSync(file, 'utf8'), fs.statSync(file).mode & 0o777]).toEqual(['new', 0o640])
})

test('a damaged project is left alone, and so is the work that is open', async () => {
  const { host, session, path, document, sections } = await startStudy()
  fs.writeFileSync(path, 'Marginalia project, format 1\n90\n{')
  await expect(host.openProject({ file: session.files.choose(path) })).rejects.toThrow('damaged')
  expect(fs.readFileSync(path, 'utf8')).toBe('Marginalia project, format 1\n90\n{')
  expect((await host.start()).project).toMatchObject({ document, unsaved: true })
  expect(await host.run(requestsOf(document)[0])).toEqual(sections)
})

test('recent files outlast the app, the latest first', async () => {
  const { host, home, document, source } = await startStudy()
  await host.saveProject({ document })
  const later = openHost({ home }).host
  const recent = await later.recentFiles()
  expect(recent.map(({ name, kind }) => [name, kind])).toEqual([
    ['study.marginalia', 'project'],
    ['cement.csv', 'data'],
  ])
  expect((await later.openProject({ file: await later.chooseRecent(recent[0]) })).document).toEqual(document)
  fs.rmSync(source)
  const preview = later.previewImport({ file: await later.chooseRecent(recent[1]), options: {} })
  await expect(preview).rejects.toThrow('does not exist')
})
