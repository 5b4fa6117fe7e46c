import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parseAnalysis } from '../../../core/analysis/schema'
import type { Column, Table } from '../../../core/data/table'
import { inlineRuntime } from '../../../core/runtime'
import { FORMAT_VERSION } from '../../../electron/host/project/container'
import { readProject, type Snapshot, writeProject } from '../../../electron/host/project/format'
import { pack, unpack } from '../../../electron/host/results/packing'
import { scratchFolder } from '../../support/folders'

const path = join(scratchFolder(), 'study.marginalia')
const write = (snapshot: Snapshot) => writeProject(path, snapshot, inlineRuntime())
const read = () => readProject({ path, name: 'study.marginalia' }, inlineRuntime())

const anyText = fc.oneof(
  fc.string({ unit: 'binary' }),
  fc.constantFrom('__proto__', '$number', '{"$array":1}', '"$number"', '\ud800', '\n'),
)

function anyColumn(rows: number): fc.Arbitrary<Column> {
  const length = { minLength: rows, maxLength: rows }
  const kind = (name: string) => ({ name: anyText, kind: fc.constant(name) })
  return fc.oneof(
    fc.record({ ...kind('numeric'), values: fc.float64Array(length), date: fc.boolean() }),
    fc.record({
      ...kind('categorical'),
      codes: fc.int32Array({ ...length, min: -1, max: 2 }),
      levels: fc.array(anyText, { minLength: 3 }),
    }),
    fc.record({ ...kind('label'), units: fc.uint16Array(), starts: fc.int32Array(length) }),
  ) as fc.Arbitrary<Column>
}

const anyTable: fc.Arbitrary<Table> = fc.nat(30).chain((rows) =>
  fc.record({
    source: fc.record({ name: anyText, checksum: fc.string() }),
    rowCount: fc.constant(rows),
    sheetRows: fc.int32Array({ minLength: rows, maxLength: rows }),
    columns: fc.array(anyColumn(rows), { maxLength: 6 }),
    preparation: fc.constant([]),
  }),
)

function snapshotOf(table: Table, text = 'a', values: number[] | Float64Array = [1]): Snapshot {
  const columns = [{ label: text, format: 'number' as const, values }]
  const built = pack({ id: 's', title: text, blocks: [{ type: 'table', id: 't', title: text, caption: '', columns }] })
  const analysis = parseAnalysis({ analysis: 'linear', response: text, priorMean: [[text, 1.5]] })
  return {
    document: {
      data: { table: { id: '1', name: text, reloadable: false }, steps: [{ step: 'filter', formula: text }] },
      analyses: [{ id: 'a', analysis, notes: text }],
    },
    tables: [{ id: '1', table, options: { missing: [text] } }],
    results: [{ analysis: 'a', sections: [{ id: 's', title: text, key: 'k', built }] }],
  }
}

const [someTable] = fc.sample(
  anyTable.filter(({ rowCount, columns }) => rowCount > 3 && columns.length > 2),
  { seed: 1, numRuns: 1 },
)

test('any table, text and result comes back bit for bit', async () => {
  const numbers = fc.array(fc.double().map((value) => value + 0))
  const property = fc.asyncProperty(anyTable, anyText, numbers, async (table, text, values) => {
    const snapshot = snapshotOf(table, text, values)
    write(snapshot)
    expect(await read()).toEqual(snapshot)
  })
  await fc.assert(property, { seed: 1, numRuns: 150 })
})

test('a table too long for the window is saved whole', async () => {
  const values = Float64Array.from({ length: 30_000 }, (_, row) => Math.sqrt(row - 1))
  write(snapshotOf(someTable, 'a', values))
  const { built } = (await read()).results[0].sections[0]
  expect(built!.shown.clipped).toEqual([{ id: 't', rows: 30_000 }])
  expect(Buffer.from(unpack(built!).blocks[0].columns[0].values.slice().buffer)).toEqual(Buffer.from(values.buffer))
})

test('an analysis with a setting out of range is kept as it is', async () => {
  const snapshot = snapshotOf(someTable)
  snapshot.document.analyses[0].analysis.prior = { kind: 'hyper-g', a: 1 }
  write(snapshot)
  expect((await read()).document).toEqual(snapshot.document)
})

test('a file that is cut short, lengthened or changed in any byte is refused by name', async () => {
  write(snapshotOf(someTable))
  const whole = readFileSync(path)
  const spoilt = [Buffer.concat([whole, Buffer.from('\n')])]
  for (let at = 0; at < whole.length; at += at < 40 ? 1 : 13) {
    spoilt.push(whole.subarray(0, at), Buffer.from(whole).fill(whole[at] ^ 1, at, at + 1))
  }
  for (const bytes of spoilt) {
    writeFileSync(path, bytes)
    await expect(read()).rejects.toThrow(/^study\.marginalia .*damaged.*left as it is/)
  }
})

test('a file of a later format says that it is newer', async () => {
  writeFileSync(path, `Marginalia project, format ${FORMAT_VERSION + 1}\nwhatever comes next`)
  await expect(read()).rejects.toThrow('study.marginalia was saved by a newer Marginalia')
})
