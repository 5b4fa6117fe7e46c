import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test, vi } from 'vitest'
import { FORMAT_VERSION } from '../../../electron/host/project/container'
import { requestsOf } from '../../../electron/host/project/document'
import { marginalia } from '../../support/command-line'
import { ROOT, scratchFolder } from '../../support/folders'
import { readPdf } from '../../support/read-pdf'
import { openSaved } from './support'

const formats = Array.from({ length: FORMAT_VERSION }, (_, index) => index + 1)

// Each file is the same study of mtcars.csv, as the release that introduced its format saved it. Never save one again.
describe.each(formats)('A project of format %i', (format) => {
  const path = join(ROOT, `test/fixtures/projects/format-${format}.marginalia`)

  test('opens whole, and is exported without fitting anything', async () => {
    const { host, session, dialogs, document } = await openSaved(path)
    const jobs = vi.spyOn(session.workspace.pool, 'run')
    const { data, analyses } = document
    expect(analyses.map(({ analysis }) => analysis.analysis)).toEqual(['linear', 'gp', 'james-stein'])
    const { outline, outcomes } = await host.outline({ data })
    expect(outline).toMatchObject({ rowCount: 32, excludedCount: 1 })
    expect(outcomes.filter(({ problem }) => problem)).toEqual([])
    for (const request of requestsOf(document)) expect((await host.run(request))[0].blocks).not.toEqual([])

    dialogs.answer = join(scratchFolder(), 'report.pdf')
    const chapters = analyses.map(({ id }) => ({ id, omit: [] }))
    await host.exportReport({ document, chapters, compare: ['a', 'b'], options: document.report! })
    const { text } = await readPdf(readFileSync(dialogs.answer))
    for (const part of ['Fuel use', 'Weight matters most', 'log(hp)', 'Car 3', 'Comparison'])
      expect(text).toContain(part)
    expect(jobs.mock.calls.map(([name]) => name)).toEqual(['prepare', 'writeReport'])
  })

  test('gives its saved probabilities again when it is run', async () => {
    const { host, document } = await openSaved(path)
    const blocks = (await host.run(requestsOf(document)[0])).flatMap((section) => section.blocks)
    const saved = blocks.find(({ id }) => id === 'models').columns.find(({ label }) => label === 'P(M|data)').values
    const { analyses } = JSON.parse(marginalia(['run', path]).stdout)
    expect(analyses.map(({ rowsUsed }) => rowsUsed)).toEqual([31, 31, 31])
    for (let rank = 0; rank < 10; rank++) expect(analyses[0].models[rank].probability).toBeCloseTo(saved[rank], 7)
  })
})
