import { describe, expect, test } from 'vitest'
import { describeChanges } from '../../../core/data/prepare/changes'
import { prepare } from '../../../core/data/prepare/prepare'
import type { Step } from '../../../core/data/prepare/steps'
import { firstLook } from '../../../core/data/view/first-look'
import { gridRows } from '../../../core/data/view/grid'
import { summariseColumns } from '../../../core/data/view/summary'
import { contents, faults, read, types } from './support'

const TEXT = `name,group,x,body mass,day,ok
Ann,low,1,60,2024-01-31,TRUE
Bo,high,-2,72.5,2024-02-29,FALSE
Cy,low,0,,2023-12-01,TRUE
Di,mid,4,-999,2024-03-15,
Ed,,2,80,,FALSE`
const base = await read(TEXT)

function after(steps: Step[], from = base) {
  const { table, outcomes } = prepare(from, steps)
  return { table, outcomes, cells: contents(table), kept: [...table.sheetRows].filter((_, i) => !table.excluded?.[i]) }
}
const computed = (formula: string) => after([{ step: 'compute', name: 'new', formula }])

describe('formulas', () => {
  test.each([
    ['1 + 2 * x', [3, -3, 1, 9, 5]],
    ['-x^2', [-1, -4, 0, -16, -4]],
    ['2^3^2 / 2^-1', Array(5).fill(1024)],
    ['10 - x - 1', [8, 11, 9, 5, 7]],
    ['[body mass] / x', [60, -36.25, null, -249.75, 40]],
    ['SQRT(x)', [1, null, 0, 2, Math.SQRT2]],
    ['round(x * 1.005, 2)', [1.01, -2.01, 0, 4.02, 2.01]],
    ['standardise(x)', [0, -3, -1, 3, 1].map((gap) => gap / Math.sqrt(5))],
    ['max(x, [body mass], 70)', [70, 72.5, null, 70, 80]],
    ['if(group = "low", x, 10)', [1, 10, 0, 10, null]],
    ['if(x > 0, "up", "down")', ['up', 'down', 'down', 'up', 'up']],
    ['x > 1 or [body mass] > 70', [0, 1, null, 1, 1]],
    ['x > 0 && [body mass] > 70', [0, 0, 0, 0, 1]],
    ['missing(group) + not(missing([body mass]))', [1, 1, 0, 1, 2]],
    ['ok = TRUE', [1, 0, 1, null, 0]],
    ['day - "2024-01-01"', [30, 59, -31, 74, null]],
    ['year(day) * 100 + month(day)', [202401, 202402, 202312, 202403, null]],
  ])('%s', (formula, expected) => {
    expect(computed(formula).cells.new).toEqual(expected)
  })

  test('undefined values are counted by sheet row, apart from those that were missing', () => {
    expect(computed('log(x)').outcomes[0].warning).toBe('2 values are undefined, and so missing: rows 3 and 4.')
    expect(computed('log([body mass])').outcomes[0].warning).toMatch(/^1 value is undefined.*row 5/)
  })

  test.each([
    ['x +', 'cannot be read'],
    ['x * 0,5', 'decimals with a point'],
    ['body mass', 'square brackets'],
    ['weight', 'no column “weight”'],
    ['log(x, 2)', 'log(x)'],
    ['group + 1', '“group” holds text'],
    ['group = "Low"', 'no level “Low”'],
    ['0 < x < 3', 'two things at a time'],
    ['constructor("return 1")()', 'cannot be read'],
    ['process.exit(1)', 'no function'],
    ['__proto__', 'no column'],
    [`${'('.repeat(60)}x${')'.repeat(60)}`, '50 deep'],
    ['x+'.repeat(3000), '4000 characters'],
  ])('%s is refused, and the table stays', (formula, message) => {
    const { outcomes, cells } = computed(formula)
    expect(outcomes[0].problem).toContain(message)
    expect(cells).toEqual(contents(base))
  })

  test('any name can be read in brackets', async () => {
    const table = await read('a]b,__proto__,or\n1,2,3\n4,5,7')
    expect(after([{ step: 'compute', name: 'sum', formula: '[a]]b] + __proto__ + [or]' }], table).cells.sum).toEqual([
      6, 16,
    ])
  })
})

describe('steps', () => {
  test('edits change one cell each, and never the imported table', () => {
    const before = contents(base)
    const { cells, table } = after([
      { step: 'edit', column: 'x', row: 2, value: '0,5' },
      { step: 'edit', column: 'x', row: 3, value: 'NA' },
      { step: 'edit', column: 'group', row: 5, value: ' top ' },
      { step: 'edit', column: 'name', row: 6, value: 'Édith' },
      { step: 'edit', column: 'day', row: 6, value: '15 March 2020' },
    ])
    expect([cells.x, cells.name[4], cells.day[4]]).toEqual([[0.5, null, 0, 4, 2], 'Édith', '2020-03-15'])
    expect(table.columns[1]).toMatchObject({ levels: ['high', 'low', 'top'] })
    expect(contents(base)).toEqual(before)
  })

  test.each([
    ['x', 'abc', 'not a number'],
    ['x', '1,234', 'could be 1234 or 1.234'],
    ['day', '01/02/2024', 'not clearly a date'],
  ])('%s does not take %s', (column, value, message) => {
    expect(after([{ step: 'edit', column, row: 2, value }]).outcomes[0].problem).toContain(message)
  })

  test('a correction reaches the columns and filters made before it, through a renaming', () => {
    const { cells, kept } = after([
      { step: 'compute', name: 'twice', formula: '2 * x' },
      { step: 'filter', formula: 'x > 0' },
      { step: 'rename', column: 'x', name: 'dose' },
      { step: 'edit', column: 'dose', row: 3, value: '7' },
    ])
    expect([cells.twice, kept]).toEqual([
      [2, 14, 0, 8, 4],
      [2, 3, 5, 6],
    ])
  })

  test('missing codes apply to one column or to all', () => {
    expect(after([{ step: 'missing', column: 'body mass', codes: ['-999'] }]).cells['body mass'][3]).toBeNull()
    const { cells } = after([{ step: 'missing', codes: ['4', 'MID'] }])
    expect([cells.x[3], cells.group[3], cells['body mass'][3]]).toEqual([null, null, -999])
  })

  test('types change there and back', () => {
    const as = (column: string, ...wanted: ('numeric' | 'categorical' | 'label' | 'date')[]) =>
      after(wanted.map((type) => ({ step: 'type', column, type })))
    expect(as('x', 'categorical').table.columns[2]).toMatchObject({ levels: ['-2', '0', '1', '2', '4'] })
    expect(as('ok', 'numeric').cells.ok).toEqual([1, 0, 1, null, 0])
    expect(as('body mass', 'label', 'numeric').cells).toEqual(contents(base))
    expect(as('day', 'categorical', 'date').cells).toEqual(contents(base))
    expect(as('group', 'numeric').outcomes[0].warning).toBe('4 cells could not be converted.')
  })

  test('numbers with three decimals are not doubted after a spell as categories', async () => {
    const table = await read('x,y\n1.234,1\n2.345,2')
    const steps = (['categorical', 'numeric'] as const).map((type): Step => ({ step: 'type', column: 'x', type }))
    expect(after(steps, table).cells.x).toEqual([1.234, 2.345])
  })

  test('levels are ordered and merged', () => {
    const { table, cells } = after([
      { step: 'order', column: 'group', levels: ['low', 'mid', 'high'] },
      { step: 'merge', column: 'group', levels: ['mid', 'high'], into: 'raised' },
    ])
    expect(table.columns[1]).toMatchObject({ levels: ['low', 'raised'] })
    expect(cells.group).toEqual(['low', 'raised', 'low', 'raised', null])
  })

  test.each([
    [{ by: 'cuts', cuts: [2, 0] }, ['(0, 2]', '≤ 0', '≤ 0', '> 2', '(0, 2]']],
    [{ by: 'width', count: 2 }, ['≤ 1', '≤ 1', '≤ 1', '> 1', '> 1']],
    [{ by: 'count', count: 5 }, ['(0, 1]', '≤ -2', '(-2, 0]', '> 2', '(1, 2]']],
  ] as [Extract<Step, { step: 'bins' }>['bins'], string[]][])(
    'bins by %j include their upper ends',
    (bins, expected) => {
      expect(after([{ step: 'bins', name: 'bin', column: 'x', bins }]).cells.bin).toEqual(expected)
    },
  )

  test('a row that is left out carries the reason, and leaves the summaries', () => {
    const { table, kept, outcomes } = after([
      { step: 'filter', formula: '[body mass] > 0' },
      { step: 'exclude', rows: [2] },
    ])
    expect(kept).toEqual([3, 6])
    expect(outcomes[0]).toMatchObject({
      text: expect.stringContaining('leaves out 2 rows'),
      warning: expect.stringContaining('In 1'),
    })
    const rows = gridRows(table, { row: 0, rows: 3, column: 0, columns: 1 })
    expect(rows.map((row) => row.excluded?.slice(0, 14))).toEqual(['Left out row 2', undefined, 'Kept only the '])
    expect(summariseColumns(table, { column: 3, columns: 1 })[0]).toMatchObject({
      missing: 0,
      numbers: { mean: 76.25 },
    })
  })
})

describe('a doubt is settled', async () => {
  const doubtful = await read(
    'x\tgroup\tprice\n1\tred\t1,234\n<0.5\tRed\t2,500\n3\tred\t3,000\n4\tblue\t4,125\n5\tblue\t5,000',
  )

  test.each<Step>([
    { step: 'edit', column: 'x', row: 3, value: '0.25' },
    { step: 'strays-missing', column: 'x' },
    { step: 'missing', column: 'x', codes: ['<0.5'] },
    { step: 'type', column: 'x', type: 'categorical' },
    { step: 'merge-similar', column: 'group' },
    { step: 'merge', column: 'group', levels: ['Red'], into: 'red' },
    { step: 'edit', column: 'group', row: 3, value: 'red' },
    { step: 'type', column: 'group', type: 'categorical' },
    { step: 'type', column: 'price', type: 'numeric', decimal: ',' },
  ])('by %j', (step) => {
    const left = faults(after([step], doubtful).table)
    expect(left).toHaveLength(2)
    expect(left.join()).not.toContain(`“${'column' in step && step.column}” in`)
  })

  test('by leaving out the row of a stray cell', () => {
    expect(faults(after([{ step: 'exclude', rows: [3] }], doubtful).table)).toHaveLength(2)
  })

  test('and not by anything else', () => {
    const { table, outcomes } = after(
      [
        { step: 'edit', column: 'x', row: 2, value: '9' },
        { step: 'order', column: 'group', levels: ['red'] },
        { step: 'type', column: 'price', type: 'numeric' },
        { step: 'compute', name: 'y', formula: 'x + 1' },
      ],
      doubtful,
    )
    expect(faults(table)).toHaveLength(3)
    expect(outcomes[3].problem).toContain('“<0.5” in row 3')
  })
})

describe('a reloaded file', async () => {
  const changed = await read(TEXT.replace('body mass', 'mass').replace('Bo,high,-2', 'Bo,top,-3'))

  test('is described by what differs', () => {
    expect(describeChanges(base, base)).toEqual([])
    expect(describeChanges(base, changed).join(' ')).toMatch(
      /No longer in the file: “body mass”.*New in the file: “mass”.*changed in “group” and “x”.*gained “top”, and lost “high”/,
    )
  })

  test('keeps the steps that fit, and skips the others with a reason', () => {
    const { outcomes, cells } = after(
      [
        { step: 'edit', column: 'x', row: 3, value: '2', was: '-2' },
        { step: 'edit', column: 'x', row: 2, value: '5', was: '1' },
        { step: 'compute', name: 'heavy', formula: '[body mass] > 70' },
      ],
      changed,
    )
    expect(outcomes.map(({ problem }) => problem)).toEqual([
      expect.stringContaining('now holds “-3”'),
      undefined,
      'There is no column “body mass”.',
    ])
    expect(cells.x).toEqual([5, -3, 0, 4, 2])
  })
})

test('a value such as -999 is pointed out if it lies far from the rest', async () => {
  const table = await read('a,b,c,d\n-999,1,80,99\n2,99,99,99\n700,5,91,99')
  const summaries = summariseColumns(table, { column: 0, columns: 4 })
  expect(summaries.map((summary) => summary.suspectCode)).toEqual([-999, 99, undefined, undefined])
})

test('the first look correlates the complete pairs of the rows in use', async () => {
  const { table } = after([{ step: 'exclude', rows: [6] }], await read('a,b,g\n1,2,u\n2,1,v\n3,6,u\n4,,v\n9,-50,u'))
  expect(types(table)).toEqual(['numeric', 'numeric', 'categorical'])
  // R: cor(1:3, c(2, 1, 6))
  const r = expect.closeTo(0.7559289, 6)
  expect(firstLook(table, { plot: 'correlation' }).layers[0]).toMatchObject({
    values: [
      [expect.closeTo(1), r],
      [r, expect.closeTo(1)],
    ],
  })
  expect(firstLook(table, { plot: 'scatter', x: 'a', y: 'b', colour: 'g' }).layers).toMatchObject([
    { label: 'u', x: [1, 3], y: [2, 6] },
    { label: 'v', x: [2], names: ['Row 3'] },
  ])
})
