import { appendFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { utils, write, type BookType } from '@e965/xlsx'
import { test } from 'vitest'
import { createRandom } from '../../core/numeric/random'
import { measureRun, openHost, record, scratchFolder, secondsOf, writeProblem } from './support'

const random = createRandom(1)
const namesOf = (columns: number) => Array.from({ length: columns }, (_, j) => `x${j + 1}`)

type Writer = (row: number, column: number) => string
const rounded: Writer = () => String(Math.round(random.normal() * 1e6) / 1e4)

const STYLES: Record<string, Writer> = {
  'rounded numbers': rounded,
  'numbers of 17 digits': () => String(random.normal()),
  'quoted row names, levels and NA': (i, j) =>
    j === 0 ? `"${i + 1}"` : j === 3 ? `"level ${i % 5}"` : j === 4 && i % 10 === 0 ? 'NA' : rounded(i, j),
}

function writeCsv(rows: number, columns: number, cell: Writer) {
  const path = join(scratchFolder(), 'table.csv')
  const names = namesOf(columns)
  writeFileSync(path, `${names.join()}\n`)
  for (let from = 0; from < rows; from += 10_000) {
    const lines = Array.from({ length: 10_000 }, (_, k) => names.map((_, j) => cell(from + k, j)).join())
    appendFileSync(path, `${lines.join('\n')}\n`)
  }
  return path
}

/** The whole command line, with a fit of one predictor, which costs little beside the reading. */
const run = (data: string) => measureRun({ data, analysis: 'linear', response: 'x2', predictors: ['x3'] })

test.each(Object.entries(STYLES))('a CSV of %s', (style, cell) => {
  const { seconds, peakMB } = run(writeCsv(1e6, 20, cell))
  record(`CSV of 1,000,000 × 20, ${style}`, seconds, 's', { atMost: 4 })
  record('  peak memory over the size of its numbers', (peakMB * 2 ** 20) / (8 * 20e6), 'times', { atMost: 3 })
})

test('ten times the rows, and work on a million', async () => {
  const { host, load } = openHost()
  const [small, large] = [1e5, 1e6].map((rows) => writeCsv(rows, 20, rounded))
  const [smallSeconds, largeSeconds] = [await secondsOf(() => load(small), 3), await secondsOf(() => load(large), 3)]
  record('Import of 1,000,000 rows over that of 100,000', largeSeconds / smallSeconds, 'times', { atMost: 12 })

  const { table } = await load(large)
  const compute = (round: number) =>
    host.outline({
      data: { table, steps: [{ step: 'compute', name: 'new', formula: `log(abs(x1)) + x2^2 + ${round}` }] },
    })
  record('A computed column of 1,000,000 rows', 1000 * (await secondsOf(compute, 3)), 'ms')
  const page = (round: number) =>
    host.gridRows({ data: { table, steps: [] }, range: { row: 1e5 * round, rows: 96, column: 0, columns: 16 } })
  record('A page of the grid', 1000 * (await secondsOf(page, 5)), 'ms', { atMost: 100 })
})

// SheetJS takes minutes to write an xls of this size.
test.each<BookType>(['xlsx', 'ods'])('a workbook in %s', (bookType) => {
  const names = namesOf(30)
  const rows = Array.from({ length: 50_000 }, (_, i) =>
    names.map((_, j) => (j === 0 ? `level ${i % 5}` : random.normal())),
  )
  const book = utils.book_new(utils.aoa_to_sheet([names, ...rows], { dense: true }))
  const path = join(scratchFolder(), `table.${bookType}`)
  writeFileSync(path, write(book, { type: 'buffer', bookType, compression: true, bookSST: true }))
  record(`Workbook of 50,000 × 30, ${bookType}`, run(path).seconds, 's', { atMost: 3 })
})

test('a wide CSV', () => {
  const { seconds, peakMB } = run(writeProblem('swiss-roll', { n: 5000, p: 20_000 }).data)
  record('CSV of 5,000 × 20,000', seconds, 's')
  record('  peak memory', peakMB, 'MB')
})
