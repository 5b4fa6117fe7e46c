import { appendFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { writeOds, writeXlsx } from 'hucre'
import { test } from 'vitest'
import { createRandom } from '../../core/numeric/random'
import { measureRun, openHost, record, scratchFolder, secondsOf } from './support'

const random = createRandom(1)
const namesOf = (columns: number) => Array.from({ length: columns }, (_, j) => `x${j + 1}`)

const rounded = () => String(Math.round(random.normal() * 1e6) / 1e4)

/** `first` writes the cells that differ in every row, and `cell` the rest. */
interface Style {
  first?: (row: number) => string[]
  cell?: () => string
}

const STYLES: Record<string, Style> = {
  'rounded numbers': {},
  'numbers of 17 digits': { cell: () => String(random.normal()) },
  'quoted row names, levels and NA': { first: (i) => [`"${i + 1}"`, `"level ${i % 5}"`, i % 10 ? '1.5' : 'NA'] },
  'ids, timestamps and percents': {
    first: (i) => [`ID-${i}`, new Date(1.6e12 + 61e3 * i).toISOString(), `${(i % 9973) / 100}%`],
  },
}

/** One block of numbers is written over and over, since making them takes longer than reading them. */
function writeCsv(rows: number, columns: number, { first = () => [], cell = rounded }: Style = {}) {
  const path = join(scratchFolder(), 'table.csv')
  const block = Array.from({ length: 2e5 / columns }, () =>
    Array.from({ length: columns - first(0).length }, cell).join(),
  )
  writeFileSync(path, `${namesOf(columns).join()}\n`)
  for (let from = 0; from < rows; from += block.length) {
    appendFileSync(path, block.map((numbers, k) => `${[...first(from + k), numbers].join()}\n`).join(''))
  }
  return path
}

/** The whole command line, with a fit of one predictor, which costs little beside the reading. */
const run = (data: string) => measureRun({ data, analysis: 'linear', response: 'x4', predictors: ['x5'] })

test.each(Object.entries(STYLES))('a CSV of %s', (name, style) => {
  const { seconds, peakMB } = run(writeCsv(1e6, 20, style))
  record(`CSV of 1,000,000 × 20, ${name}`, seconds, 's', { atMost: 4 })
  record('  peak memory over the size of its numbers', (peakMB * 2 ** 20) / (8 * 20e6), 'times', { atMost: 3 })
})

test('ten times the rows, and work on a million', async () => {
  const { host, load } = openHost()
  const [small, large] = [1e5, 1e6].map((rows) => writeCsv(rows, 20))
  const [smallSeconds, largeSeconds] = [await secondsOf(() => load(small), 3), await secondsOf(() => load(large))]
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

// No library writes an xls of this size in under minutes.
test.each(Object.entries({ xlsx: writeXlsx, ods: writeOds }))('a workbook in %s', async (format, write) => {
  const names = namesOf(30)
  const rows = Array.from({ length: 50_000 }, (_, i) =>
    names.map((_, j) => (j === 0 ? `level ${i % 5}` : random.normal())),
  )
  const path = join(scratchFolder(), `table.${format}`)
  writeFileSync(path, await write({ sheets: [{ name: 'Data', rows: [names, ...rows] }] }))
  record(`Workbook of 50,000 × 30, ${format}`, run(path).seconds, 's', { atMost: 3 })
})

test('a wide CSV', () => {
  const { seconds, peakMB } = run(writeCsv(5000, 20_000))
  record('CSV of 5,000 × 20,000', seconds, 's')
  record('  peak memory', peakMB, 'MB')
})
