import { utils, write, type BookType } from '@e965/xlsx'
import fc from 'fast-check'
import Papa from 'papaparse'
import { describe, expect, test } from 'vitest'
import { contents, faults, read } from './support'

type Value = number | string | null
interface Made {
  name: string
  kind: 'number' | 'date' | 'text'
  values: Value[]
}

const LEVELS = ['low', 'None', 'x, y', 'a;b', 'say "no"', 'Größe', 'two words', '€ zone', '=1+1', 'p|q', 'line\nbreak']
const NAMES = ['dose', 'Größe (m)', 'a,b', 'a;b', '"q"', '__proto__', 'x 1', 'Preis €', '%', '2nd', 'total', 'Na', 'm']

/** Its first value has a decimal mark that can be nothing else. */
const measurements = (rows: number) =>
  fc
    .array(
      fc.oneof(
        fc.double({ noNaN: true, min: -1e300, max: 1e300 }).map((x) => (Math.abs(x) < 1e-30 ? 0 : x)),
        fc.integer({ min: -1e7, max: 1e7 }).map((digits) => digits / 1000),
        fc.integer({ min: -5000, max: 5000 }),
      ),
      { minLength: rows - 1, maxLength: rows - 1 },
    )
    .map((values): Omit<Made, 'name'> => ({ kind: 'number', values: [0.435, ...values] }))

function otherColumn(rows: number) {
  const of = (kind: Made['kind'], value: fc.Arbitrary<Value>) =>
    fc.array(fc.option(value, { freq: 6 }), { minLength: rows, maxLength: rows }).map((values) => ({ kind, values }))
  const day = fc.integer({ min: -20_000, max: 40_000 }).map((days) => new Date(days * 864e5).toISOString().slice(0, 10))
  return fc.oneof(
    of(
      'number',
      fc.integer({ min: -1e7, max: 1e7 }).map((digits) => digits / 1000),
    ),
    of('number', fc.nat(3)),
    of('date', day),
    of('text', fc.constantFrom(...LEVELS)),
  )
}

const tables = fc
  .tuple(fc.integer({ min: 3, max: 25 }), fc.uniqueArray(fc.constantFrom(...NAMES), { minLength: 2, maxLength: 7 }))
  .chain(([rows, names]) =>
    fc
      .tuple(measurements(rows), ...names.slice(1).map(() => otherColumn(rows)))
      .chain((columns) => fc.shuffledSubarray(columns, { minLength: columns.length }))
      .map((columns) => columns.map((column, j): Made => ({ ...column, name: names[j] }))),
  )

const gridOf = <Cell>(columns: Made[], cell: (value: Value, kind: Made['kind']) => Cell) => [
  columns.map(({ name }) => name),
  ...columns[0].values.map((_, i) => columns.map(({ values, kind }) => cell(values[i], kind))),
]

async function expectSame(columns: Made[], file: string | Uint8Array) {
  const table = await read(file)
  expect(Object.entries(contents(table))).toEqual(columns.map(({ name, values }) => [name, values]))
  expect(faults(table)).toEqual([])
}

const numRuns = (usual: number) => usual * Number(process.env.MARGINALIA_FUZZ ?? 1)

describe('random tables come back unchanged', () => {
  const dialects = fc.record({
    delimiter: fc.constantFrom(',', ';', '\t', '|', ' '),
    newline: fc.constantFrom('\n', '\r\n', '\r'),
    quotes: fc.boolean(),
    decimal: fc.constantFrom('.', ','),
    grouped: fc.boolean(),
    missing: fc.constantFrom('', 'NA', '.', '#N/A'),
    title: fc.constantFrom([], [], ['Results of the trial', '']),
    encoding: fc.constantFrom('plain', 'marked', 'utf16le'),
  })

  test('from text in every dialect', async () => {
    const property = fc.asyncProperty(tables, dialects, (columns, { decimal, grouped, missing, ...dialect }) => {
      function cell(value: Value) {
        if (typeof value !== 'number') return value ?? (missing || (dialect.delimiter === ' ' ? 'NA' : ''))
        const text = grouped
          ? String(value).replace(/^-?\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ','))
          : String(value)
        return decimal === '.' ? text : text.replace(/[.,]/g, (mark) => (mark === '.' ? ',' : '.'))
      }
      const text = [...dialect.title, Papa.unparse(gridOf(columns, cell), dialect)].join(dialect.newline)
      const mark = dialect.encoding === 'plain' ? '' : '\ufeff'
      return expectSame(columns, Buffer.from(mark + text, dialect.encoding === 'utf16le' ? 'utf16le' : 'utf8'))
    })
    await fc.assert(property, { seed: 1, numRuns: numRuns(300) })
  })

  test.each<BookType>(['xlsx', 'xls', 'ods'])('from %s', async (bookType) => {
    const property = fc.asyncProperty(tables, fc.constantFrom('A1', 'C4'), (columns, origin) => {
      const cell = (value: Value, kind: Made['kind']) =>
        kind === 'date' && value ? { t: 'n', v: Date.parse(String(value)) / 864e5 + 25_569, z: 'yyyymmdd' } : value
      const sheet = utils.sheet_add_aoa(utils.sheet_new(), gridOf(columns, cell), { origin })
      return expectSame(columns, write(utils.book_new(sheet), { type: 'buffer', bookType }))
    })
    await fc.assert(property, { seed: 1, numRuns: numRuns(25) })
  })
})
