import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { Row } from '../../../core/data/import/row'
import { contents, faults, read, readColumn, types } from './support'

const split = (cells: string) => cells.split('|')

describe('numbers', () => {
  test.each([
    ['0,435|1,250|2,000', [0.435, 1.25, 2]],
    ['1,234|12,5|3', [1.234, 12.5, 3]],
    ['1,234|1,234,567|12', [1234, 1234567, 12]],
    ['1.234|1.234,5|7', [1234, 1234.5, 7]],
    ['1,234|987|640|215', [1234, 987, 640, 215]],
    ['1 234,5|12\u00a0345|1\u202f000\u202f000', [1234.5, 12345, 1e6]],
    ["1'234.50|12’000|3", [1234.5, 12000, 3]],
    ['1,23,456|12,34,567.5|9', [123456, 1234567.5, 9]],
    ['12.5%|-7%|0.1 %', [0.125, -0.07, 0.001]],
    ['12,5 %|7,1%|100%', [0.125, 0.071, 1]],
    ['$1,200.50|-$3.00|($45.10)| $-   |$(2.50)', [1200.5, -3, -45.1, 0, -2.5]],
    ['1.200,50 €|-3,00 €|-   €', [1200.5, -3, 0]],
    ['R$ 1.234,56|R$ 7,00|-R$ 2,50', [1234.56, 7, -2.5]],
    ['−1.5|+2|3.50-|１２', [-1.5, 2, -3.5, 12]],
    ['1,5E+03|2,25e-2|3', [1500, 0.0225, 3]],
    ['="0.5"|\'2.5|1.5D+02', [0.5, 2.5, 150]],
    ['6:00:00|36:00:00|0:00:00', [0.25, 1.5, 0]],
    ['3.5-|17-|2', [-3.5, -17, 2]],
    ['%12,5|%7|%100', [0.125, 0.07, 1]],
    ['12,-|1.200,- €|3,50', [12, 1200, 3.5]],
    ['$1,234|$5,678', [1234, 5678]],
    ['07|08|12', [7, 8, 12]],
    ['007|012.5|100', [7, 12.5, 100]],
    ['9007199254740993|2.5|100', [2 ** 53, 2.5, 100]],
    ['.5|-.25|1e3|5.', [0.5, -0.25, 1000, 5]],
    ['1.5|NA|n/a|NaN|null|.|.a|#N/A|#DIV/0!|#NULL!|#WERT!|#Н/Д|Err:502| ', [1.5, ...Array(13).fill(null)]],
  ])('%s', async (cells, expected) => {
    expect(await readColumn(split(cells))).toMatchObject({ cells: expected, type: 'numeric', fault: undefined })
  })

  test.each(['1,234|5,678|12,000', '1.234|5.678|2.000', '1.234|2.345|999|3.456', '1,234|3|12|5,678'])(
    '%s has two readings, so the user is asked',
    async (cells) => {
      expect((await readColumn(split(cells))).fault).toMatch(/“x”.* in row 2, which is .*“decimal”/)
      const [point, comma] = await Promise.all([
        readColumn(split(cells), { decimal: '.' }),
        readColumn(split(cells), { decimal: ',' }),
      ])
      expect([point.cells[0], comma.cells[0]].sort()).toEqual([1.234, 1234])
    },
  )

  test('another column settles the decimal mark', async () => {
    expect(contents(await read('a;b\n1,234;0,5\n5,678;2')).a).toEqual([1.234, 5.678])
    expect(contents(await read('a;b\n1,234;0.5\n5,678;2')).a).toEqual([1234, 5678])
    expect(contents(await read('a,b\n1.234,5\n5.678,2')).a).toEqual([1.234, 5.678])
  })

  test('a cell at the very end can decide for the whole column', async () => {
    const many = Array.from({ length: 3000 }, (_, i) => `${1 + (i % 9)},${100 + (i % 899)}`)
    expect((await readColumn([...many, '0,435'])).cells.slice(0, 1)).toEqual([1.1])
    expect((await readColumn([...many, '1,234,567'])).cells.slice(0, 1)).toEqual([1100])
  })

  test('one slip does not decide a column against the rest of the file', async () => {
    const table = await read('x;y\n1.234;1,5\n2.345;2,5\n2.5;3,25\n4.567;1,75\n5.678;2')
    expect(faults(table)).toEqual([expect.stringMatching(/^“x”.*“decimal”/)])
  })

  test("one slip does not overrule the user's decimal mark", async () => {
    const column = await readColumn(split('1.234|2.5|3.456|4.567|5.678|6.789'), { decimal: ',' })
    expect(column.cells[0]).toBe(1234)
    expect(column.fault).toContain('“2.5” in row 3')
  })

  test.each([
    ['1.5|2.5|3,5|4.5|5.5', '“3,5” in row 4'],
    ['1.5|<0.5|2|3.25|4', '“<0.5” in row 3'],
    ["1|2|2|1|don't know|2|1", "“don't know” in row 6"],
    ['0.5|1.25|1,234|0.75|1.9', '“1,234” in row 4'],
    ['<1|<1|1.5|<1|2.5|<1|3.1|<1|4|<1|7|<1', '“<1” in row 2'],
    ['0|1|?|1|?|0|?|1', '“?” in row 4'],
    [Array.from({ length: 12 }, (_, i) => `${i}.5 ± 0.1`).join('|'), '“0.5 ± 0.1” in row 2'],
    ['12%|15|18%', 'without a percent sign'],
    ['$12|€15|$18', 'mixes “$12” with “€15”'],
  ])('%s stays numeric, and cannot be used until it is settled', async (cells, message) => {
    expect(await readColumn(split(cells))).toMatchObject({ type: 'numeric', fault: expect.stringContaining(message) })
  })

  test('a unit is dropped, but a multiplier is not', async () => {
    const amounts = Array.from({ length: 12 }, (_, i) => i + 0.5)
    expect(await readColumn(amounts.map((amount) => `${amount} kg`))).toMatchObject({ cells: amounts })
    expect((await readColumn([...amounts.map((amount) => `${amount} k`), '500'])).fault).toContain('“0.5 k”')
  })

  test('missing codes match however the number is written', async () => {
    const column = await readColumn(split('1,5|-999|-999,0|Refused|2'), { missing: ['-999', 'refused'] })
    expect(column).toMatchObject({ cells: [1.5, null, null, null, 2], fault: undefined })
  })

  test('the quick reading of plain numbers is correctly rounded', () => {
    const digits = (most: number) => fc.stringMatching(new RegExp(`^\\d{1,${most}}$`))
    const written = fc.oneof(
      fc.double({ noNaN: true, noDefaultInfinity: true }).map(String),
      fc
        .tuple(fc.double({ min: -1e3, max: 1e3, noNaN: true }), fc.integer({ min: 15, max: 21 }))
        .map(([x, n]) => x.toPrecision(n)),
      fc.tuple(digits(12), digits(22), fc.integer({ min: -30, max: 30 })).map(([a, b, e]) => `${a}.${b}e${e}`),
    )
    const row = new Row()
    fc.assert(
      fc.property(written, (text) => Object.is(row.setCells(1, [text]).values[0], Number(text))),
      { seed: 1, numRuns: 10_000 },
    )
  })
})

describe('dates', () => {
  test.each([
    '2024-03-15|2024-01-02',
    '2024/3/15|2024/1/2',
    '15/03/2024|02/01/2024',
    '3/15/24|1/2/24',
    '15.03.2024|2.1.2024',
    '15mar2024|02jan2024',
    '15-Mar-24|2-Jan-24',
    '15. Mrz 24|02. Jan 24',
    '15 mars 2024|2 janv. 2024',
    '15 de marzo de 2024|2 de enero de 2024',
    'March 15, 2024|Tuesday, January 2nd, 2024',
    '2024年3月15日|2024. 1. 2.',
  ])('%s', async (cells) => {
    expect(await readColumn(split(cells))).toMatchObject({ cells: ['2024-03-15', '2024-01-02'], type: 'date' })
  })

  test.each([
    '2024-03-15T20:30:00Z',
    '2024-03-15T21:30:00+01:00',
    '3/15/2024 8:30\u202fPM',
    '15MAR2024:20:30:00',
    '2024/03/15 9:30:00 p.m. GMT+1',
  ])('%s', async (cell) => {
    expect((await readColumn([cell, cell])).cells[0]).toBe('2024-03-15 20:30')
  })

  test('the order of day and month is asked for', async () => {
    const cells = split('01/02/2024|03/04/2024')
    expect((await readColumn(cells)).fault).toContain('dateOrder')
    expect((await readColumn(cells, { dateOrder: 'month-first' })).cells).toEqual(['2024-01-02', '2024-03-04'])
  })

  test('a long column of timestamps is read like a short one', async () => {
    const stamps = Array.from({ length: 1500 }, (_, i) => new Date(1.6e12 + i * 123_456_789).toISOString())
    const days = stamps.map((stamp) => Date.parse(stamp) / 864e5)
    const column = async (last: string, options = {}) =>
      (await read(['t,n', ...[...stamps, last].map((cell, i) => `${cell},${i % 3}`)].join('\n'), options)).columns[0]
    expect(await column('NA')).toMatchObject({ date: true, values: Float64Array.of(...days, NaN) })
    expect((await column('9999-12-31', { missing: ['9999-12-31'] })).values.at(-1)).toBeNaN()
    expect((await column('17')).fault).toContain('“17” in row 1502')
  })

  test('an impossible date is a stray cell', async () => {
    expect((await readColumn(split('2023-01-05|2023-02-30|2023-03-01'))).fault).toContain('“2023-02-30” in row 3')
  })

  test('eight digits are a date only on request', async () => {
    expect((await readColumn(['20240315', '20240102'])).type).toBe('numeric')
    expect((await readColumn(['20240315', '20240102'], { types: [['x', 'date']] })).cells[0]).toBe('2024-03-15')
  })
})

describe('text', () => {
  test('“None” is a level, padding is not, and booleans have two levels', async () => {
    const table = await read('dose,ok,y\nNone,true,1\n low ,FALSE,2\nlow,True,4\nNA,false,3')
    expect(contents(table)).toMatchObject({
      dose: ['None', 'low', 'low', null],
      ok: ['TRUE', 'FALSE', 'TRUE', 'FALSE'],
    })
  })

  test('unique names and numbered identifiers are labels', async () => {
    const table = await read('name,subject_id,site id,t,grid\nAnn,7,1,1,5\nBo,3,1,2,6\nCy,9,2,3,8')
    expect(types(table)).toEqual(['label', 'label', 'numeric', 'numeric', 'numeric'])
  })

  test('a level in several spellings must be merged or kept apart', async () => {
    const text = 'group,y\nTreated,1\ntreated,5\nTreated,3\ncontrol,2\ncon trol,7\ncontrol,4'
    expect(faults(await read(text))[0]).toMatch(/“control” \/ “con trol” and “Treated” \/ “treated”/)
    const merged = await read(text, { mergeSimilar: ['group'] })
    expect(merged.columns[0]).toMatchObject({ levels: ['control', 'Treated'], fault: undefined })
    expect(faults(await read(text, { types: [['group', 'categorical']] }))).toEqual([])
    expect((await readColumn(split('yes|no|No|yes'))).fault).toContain('“no” / “No”')
    expect((await readColumn(split('AA|Aa|aa|Aa'))).fault).toBeUndefined()
  })

  test.each([
    ['02134|10001|02134|10001', 'categorical'],
    ['001|002|003|100', 'label'],
    ['12345678901234567|12345678901234568|7', 'label'],
  ])('codes such as %s keep every digit, and a note says how they were read', async (cells, type) => {
    const expected = { cells: split(cells), type, fault: undefined, notes: expect.stringContaining('“x”') }
    expect(await readColumn(split(cells))).toEqual(expected)
  })

  test('codes that may be measurements are asked about', async () => {
    expect((await readColumn(split('045|102|045|067'))).fault).toContain('codes or numbers')
    expect((await readColumn(split('045|102'), { types: [['x', 'numeric']] })).cells).toEqual([45, 102])
  })

  test('numbers keep their spelling in a column of categories', async () => {
    expect((await readColumn(split('1.0|007|a|b|a|1.0'))).cells).toEqual(split('1.0|007|a|b|a|1.0'))
  })
})
