import { readdirSync, renameSync, rmSync, truncateSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { requestsOf } from '../../../electron/host/project/document'
import { openHost } from '../../support/host'
import { startStudy, withNotes } from './support'

type Study = Awaited<ReturnType<typeof startStudy>>

/** Ends the study's host, and dates its autosave to before this computer was started. */
async function abandon({ session, home }: Study) {
  await session.end()
  const root = join(home, 'autosave')
  renameSync(join(root, readdirSync(root)[0]), join(root, '1-1'))
  return join(root, '1-1')
}

test('the last change, the project’s file and the last view of a long fit are restored', async () => {
  const study = await startStudy()
  await study.host.saveProject({ document: study.document })
  const document = withNotes(study.document, 'Unsaved')
  await study.host.keep({ document, unsaved: true })
  await study.session.project.written()
  document.analyses[0].analysis = { ...document.analyses[0].analysis, prior: { kind: 'bic' } }
  await study.host.keep({ document, unsaved: true })
  await study.host.run(requestsOf(document)[0])
  study.session.project.finishedWork(true)
  await study.session.project.written()
  document.analyses[0].analysis.view.level = 0.8
  await study.host.keep({ document, unsaved: true })
  const sections = await study.host.run(requestsOf(document)[0])
  await abandon(study)

  const { host, dialogs, session } = openHost({ home: study.home })
  expect((await host.start()).project).toEqual({ document, name: 'study', unsaved: true, recovered: true })
  expect(session.workspace.results.atHand(requestsOf(document)[0])).toBeDefined()
  expect(await host.run(requestsOf(document)[0])).toEqual(sections)
  expect([await host.saveProject({ document }), dialogs.asked]).toEqual([{ name: 'study.marginalia' }, 0])
  await session.project.written()
  expect(readdirSync(join(study.home, 'autosave'))).toEqual([])
})

test('work that is open in a running app is not taken, and closing it removes its autosave', async () => {
  const { host, session, home } = await startStudy()
  await session.project.written()
  expect((await openHost({ home }).host.start()).project).toBeUndefined()
  expect(readdirSync(join(home, 'autosave'))).toHaveLength(1)
  await host.closeProject()
  expect(readdirSync(join(home, 'autosave'))).toEqual([])
})

test('a dead desktop app’s work is restored even if its process id is in use again', async () => {
  const study = await startStudy()
  const folder = await abandon(study)
  const [browser, desktop] = ['', '-desktop'].map((kind) => join(folder, `../${Date.now()}-${process.ppid}${kind}`))
  renameSync(folder, browser)
  expect((await openHost({ home: study.home }).host.start()).project).toBeUndefined()
  renameSync(browser, desktop)
  expect((await openHost({ home: study.home }).host.start()).project?.document).toEqual(study.document)
})

test('a crash between two of its files still restores the work', async () => {
  const study = await startStudy()
  rmSync(join(await abandon(study), 'document.json'))
  expect((await openHost({ home: study.home }).host.start()).project?.document).toEqual(study.document)
})

test('an unreadable autosave is reported and set aside', async () => {
  const study = await startStudy()
  truncateSync(join(await abandon(study), 'data.marginalia'), 100)
  const { host, notices } = openHost({ home: study.home })
  expect((await host.start()).project).toBeUndefined()
  expect(notices).toContainEqual({ event: 'problem', value: expect.stringContaining('could not be restored') })
  expect(readdirSync(join(study.home, 'autosave'))).toEqual(['1-1-unreadable'])
})

test('an autosave that cannot be written is reported once', async () => {
  const { host, session, home, notices, document } = await startStudy()
  await session.project.written()
  rmSync(join(home, 'autosave'), { recursive: true })
  writeFileSync(join(home, 'autosave'), '')
  for (const notes of ['a', 'b']) {
    await host.keep({ document: withNotes(document, notes), unsaved: true })
    await session.project.written()
  }
  const problems = notices.filter((notice) => 'event' in notice && notice.event === 'problem')
  expect(problems).toEqual([{ event: 'problem', value: expect.stringContaining('save it yourself') }])
})
