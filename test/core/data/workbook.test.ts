import { utils, write, type BookType, type WorkSheet } from '@e965/xlsx'
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate'
import { describe, expect, test } from 'vitest'
import { previewImport } from '../../../core/data/import/read'
import { contents, faults, fixture, notes, read, sourceOf } from './support'

const TABLE = [['x', 'y'], ...[1, 2, 3, 4].map((x) => [x, x * x + 0.5])]

function workbook(bookType: BookType, sheets: Record<string, unknown[][]>, extra: Partial<WorkSheet> = {}): Uint8Array {
  const book = utils.book_new()
  for (const [name, rows] of Object.entries(sheets)) {
    utils.book_append_sheet(book, Object.assign(utils.aoa_to_sheet(rows), extra), name)
  }
  return write(book, { type: 'buffer', bookType })
}

/** The archive with one of its XML parts rewritten. */
function patched(bytes: Uint8Array, path: string, from: RegExp | string, to: string) {
  const parts = unzipSync(bytes)
  const text = strFromU8(parts[path])
  expect(text).toMatch(from)
  return zipSync({ ...parts, [path]: strToU8(text.replace(from, to)) })
}
const patchedSheet = (from: RegExp | string, to: string) =>
  patched(workbook('xlsx', { Data: TABLE }), 'xl/worksheets/sheet1.xml', from, to)

describe.each<BookType>(['xlsx', 'xls', 'ods'])('%s', (bookType) => {
  test('gives the numbers of the same table in CSV', async () => {
    const table = await read(fixture(`messy/workbook.${bookType}`))
    expect(contents(table)).toEqual(contents(await read(fixture('messy/clean.csv'))))
  })

  test('skips a cover sheet, and reads any sheet on request', async () => {
    const cover = [['Study 12'], ['Year', 2024], ['Sites', 3], ['Version', 2]]
    const bytes = workbook(bookType, { Cover: cover, Data: TABLE, Other: [['z'], [7], [9], [8]] })
    expect((await read(bytes)).source.sheet).toBe('Data')
    expect(contents(await read(bytes, { sheet: 'Other' }))).toEqual({ z: [7, 9, 8] })
    expect((await read(bytes, { sheet: 3 })).source.sheet).toBe('Other')
    await expect(read(bytes, { sheet: 'data2' })).rejects.toThrow('Choose from “Cover”, “Data” and “Other”')
  })

  test('reads stored values, whatever their display', async () => {
    const formats = ['0.0', '0%', '#,##0.00 "days"', '[$₪-40D] #,##0.00']
    const bytes = workbook(bookType, {
      Data: [['a', 'b', 'c', 'd'], formats.map((z) => ({ t: 'n', v: 1000.123456, z }))],
    })
    expect(Object.values(contents(await read(bytes))).flat()).toEqual(formats.map(() => 1000.123456))
  })

  test('reads numbers stored as text, errors and booleans', async () => {
    const error = { t: 'e', v: 0x07 }
    const bytes = workbook(bookType, {
      Data: [
        ['x', 'ok'],
        ['0,435', true],
        [1.5, false],
        [error, true],
        [' 12 ', true],
      ],
    })
    expect(contents(await read(bytes))).toEqual({ x: [0.435, 1.5, null, 12], ok: ['TRUE', 'FALSE', 'TRUE', 'TRUE'] })
  })

  test('reads merged titles, names and groups', async () => {
    const rows = [['Trial 7'], ['site', 'Before', null], [null, 'mean', 'sd'], ['N', 1, 2], [null, 3, 5], ['S', 4, 9]]
    const merges = ['A1:C1', 'A2:A3', 'B2:C2', 'A4:A5'].map((range) => utils.decode_range(range))
    const table = await read(workbook(bookType, { Data: rows }, { '!merges': merges }))
    expect(Object.values(contents(table))).toEqual([
      ['N', 'N', 'S'],
      [1, 3, 4],
      [2, 5, 9],
    ])
    expect([...table.sheetRows, ...faults(table)]).toEqual([4, 5, 6])
  })

  test('is refused when it is cut short', async () => {
    const bytes = workbook(bookType, { Data: TABLE })
    await expect(read(bytes.subarray(0, bytes.length / 3))).rejects.toThrow(/damaged|empty/)
  })
})

test('hidden rows are read, and the preview says so', async () => {
  const ods = workbook('ods', { Data: TABLE })
  for (const bytes of [
    patchedSheet('<row r="3"', '<row r="3" hidden="1"'),
    patched(ods, 'content.xml', /<table:table-row/, '<table:table-row table:visibility="filter"'),
  ]) {
    expect(await previewImport(sourceOf(bytes), {})).toMatchObject({
      rowCount: 4,
      notes: [expect.stringContaining('hides 1 row')],
    })
  }
})

test('ods: repeats, comments, entities, dates, times, errors and a hidden sheet', async () => {
  const cell = (attributes: string, content = '') => `<table:table-cell ${attributes}>${content}</table:table-cell>`
  const text = (words: string) => cell('', `<text:p>${words}</text:p>`)
  const row = [
    cell(
      '',
      '<office:annotation><text:p>Note</text:p></office:annotation><text:p>R&amp;<text:span>D</text:span><text:s/>&#x3b2;</text:p>',
    ),
    cell('table:number-columns-repeated="2" table:formula="of:=IF(1>0;2)" office:value="2.5"'),
    cell('office:date-value="2024-03-15T06:00:00"'),
    cell('office:time-value="PT36H00M00S"'),
    cell('office:value="0"', '<text:p>#DIV/0!</text:p>'),
    '<table:table-cell table:number-columns-repeated="16000"/>',
  ]
  const xml = `<style:style style:name="off"><style:table-properties table:display="false"/></style:style><office:spreadsheet>
    <table:table table:name="Old" table:style-name="off"><table:table-row>${text('z')}</table:table-row>
    <table:table-row table:number-rows-repeated="9">${cell('office:value="1"')}</table:table-row></table:table>
    <table:table table:name="New"><table:table-row>${[...'abcdef'].map(text).join('')}</table:table-row>
    <table:table-row table:number-rows-repeated="2">${row.join('')}</table:table-row>
    <table:table-row table:number-rows-repeated="1048000"><table:table-cell/></table:table-row></table:table></office:spreadsheet>`
  const table = await read(zipSync({ 'content.xml': strToU8(xml) }))
  expect(Object.values(contents(table))).toEqual(
    ['R&D β', 2.5, 2.5, '2024-03-15 06:00', 1.5, null].map((value) => [value, value]),
  )
})

test("a formula's saved value is read, and its absence is noted", async () => {
  expect(contents(await read(patchedSheet('<v>4.5</v>', '<f>A3*9</f><v>18</v>'))).y[1]).toBe(18)
  expect(notes(await read(patchedSheet('<v>4.5</v>', '<f>A3*9</f>')))).toContain('1 formula saved without a value')
})

test('dates count from 1904 where the workbook says so, and durations stay numbers', async () => {
  const rows = [
    ['day', 'stay'],
    ...[43_830, 43_831].map((v, i) => [
      { t: 'n', v, z: 'd mmm yy' },
      { t: 'n', v: 60.5 + i, z: '[h]:mm' },
    ]),
  ]
  const in1904 = (sheet: unknown[][]) =>
    patched(workbook('xlsx', { Data: sheet }), 'xl/workbook.xml', '<workbookPr', '<workbookPr date1904="1"')
  expect(contents(await read(in1904(rows)))).toEqual({ day: ['2024-01-01', '2024-01-02'], stay: [60.5, 61.5] })
  expect(contents(await read(in1904(rows.map((row) => row.slice(0, 1))))).day[0]).toBe('2024-01-01')
})

test('formatted empty cells far from the table are ignored', async () => {
  const bytes = patchedSheet('</sheetData>', '<row r="1048576"><c r="AZ1048576" s="0"/></row></sheetData>')
  expect(contents(await read(bytes)).x).toEqual([1, 2, 3, 4])
})

test('an HTML table that is named like a workbook keeps its decimal commas', async () => {
  const html = '<html><table><tr><th>x</th><th>y</th></tr><tr><td>0,435</td><td>2</td></tr></table></html>'
  expect(contents(await read(html))).toEqual({ x: [0.435], y: [2] })
})

describe('limits', () => {
  test('a workbook that would unpack to too much is refused unread', async () => {
    const bytes = Buffer.from(workbook('xlsx', { Data: TABLE }))
    bytes.writeUInt32LE(5e8, bytes.indexOf('PK\x01\x02') + 24)
    await expect(read(bytes)).rejects.toThrow('400 MB when unpacked')
  })

  test('so is a small one that stands for too many cells', async () => {
    const cell = '<table:table-cell table:number-columns-repeated="1000" office:value-type="float" office:value="1"/>'
    const row = `<table:table-row table:number-rows-repeated="1000000">${cell}</table:table-row></table:table>`
    const ods = patched(workbook('ods', { Data: TABLE }), 'content.xml', '</table:table>', row)
    await expect(read(ods)).rejects.toThrow('20,000,000 cells')
    await expect(read('<table><tr><td colspan=900000000>1</td></tr></table>')).rejects.toThrow('20,000,000 cells')
  })
})
