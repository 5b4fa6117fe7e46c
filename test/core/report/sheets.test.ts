import * as XLSX from '@e965/xlsx'
import { strFromU8, unzipSync } from 'fflate'
import Papa from 'papaparse'
import { describe, expect, test } from 'vitest'
import { warning } from '../../../core/report/blocks'
import { exportReport, zipFiles } from '../../../core/report/export'
import { tableText } from '../../../core/report/table-text'
import { coefficientTable, reportOf, reportWith, wideTable } from './sample-report'

const names = ['=1+1', '@SUM(A1)\n+2', '-1.5', '<b> & "x"', '売上高', '_x0041_']
const numbers = [-1 / 3, 1e-300, -123456789.12345679, 0.1 + 0.2, NaN, -Infinity]
const table = {
  type: 'table',
  id: 'mixed',
  title: 'Mixed: a/b [100%]',
  caption: 'Awkward cells.',
  rowLimit: 2,
  columns: [
    { label: '=name', format: 'text', values: names },
    { label: 'Mean', format: 'number', values: Float64Array.from(numbers) },
    { label: 'BF₁₀', format: 'bayes-factor', values: [0, 1, 1000, -1000, null, Infinity] },
  ],
}
const write = (report, format) => exportReport(report, { format, paper: 'a4' }, () => [])
const parse = (bytes) => Papa.parse(new TextDecoder().decode(bytes), { skipEmptyLines: true }).data

describe('CSV', () => {
  test('has every row at full precision, with formulas disarmed and negative numbers intact', async () => {
    const [file] = await write(reportWith(table), 'csv')
    const [header, ...rows] = parse(file.bytes)
    expect([...file.bytes.subarray(0, 3)]).toEqual([0xef, 0xbb, 0xbf])
    expect(header).toEqual(["'=name", 'Mean', 'BF₁₀', 'ln(BF₁₀)'])
    expect(rows.map(([name]) => name)).toEqual(["'=1+1", "'@SUM(A1)\n+2", ...names.slice(2)])
    expect(rows.map((row) => row[1])).toEqual([...numbers.slice(0, 4).map(String), '', '-Inf'])
    // e¹⁰⁰⁰ = 1.970071114017 × 10⁴³⁴
    expect(rows.slice(1, 4).map((row) => row.slice(2))).toEqual([
      [String(Math.E), '1'],
      ['1.970071114e+434', '1000'],
      ['5.075958898e-435', '-1000'],
    ])
  })

  test('loses no row between slices of a long table', async () => {
    const [file] = await write(reportWith(wideTable(1, 4001)), 'csv')
    expect(
      parse(file.bytes)
        .slice(1)
        .map(([, value]) => Number(value)),
    ).toEqual([...wideTable(1, 4001).columns[1].values])
  })

  test('names its files safely, and says where they came from', async () => {
    const blocks = [...['../../etc', 'About', 'about', 'NUL'].map((id) => ({ ...table, id })), warning('Beware.')]
    const files = await write(reportWith(...blocks), 'csv')
    expect(files.map(({ name }) => name)).toEqual([
      'etc.csv',
      'About-2.csv',
      'about-3.csv',
      'NUL-table.csv',
      'about.csv',
    ])
    expect(parse(files.at(-1).bytes)).toEqual(
      expect.arrayContaining([
        ['Data', 'survey.csv'],
        ['Warning', 'Beware.'],
      ]),
    )
    expect(unzipSync(zipFiles(files))['etc.csv']).toEqual(files[0].bytes)
  })
})

describe('Excel', () => {
  test('has numbers as numbers and text as text', async () => {
    const [file] = await write(reportWith(table), 'xlsx')
    const { Sheets, SheetNames } = XLSX.read(file.bytes)
    expect(SheetNames).toEqual(['About', 'Mixed a b 100%'])
    const [header, ...rows] = XLSX.utils.sheet_to_json(Sheets[SheetNames[1]], { header: 1, defval: null })
    expect(header).toEqual(['=name', 'Mean', 'BF₁₀', 'ln(BF₁₀)'])
    expect(rows.map(([name]) => name)).toEqual(names)
    expect(rows.map((row) => row[1])).toEqual([...numbers.slice(0, 4), null, '-Inf'])
    expect(strFromU8(unzipSync(file.bytes)['xl/worksheets/sheet2.xml'])).not.toContain('<f>')
    expect(XLSX.utils.sheet_to_csv(Sheets.About)).toContain('SHA-256,9f86d0')
  })

  test('gives each sheet a valid name of its own', async () => {
    const long = { ...wideTable(30, 1), title: 'Inclusion probabilities across priors on g' }
    const sections = [{ id: 's', title: 'S', blocks: [long, long] }]
    const { SheetNames, Sheets } = XLSX.read((await write(reportOf(sections, sections), 'xlsx'))[0].bytes)
    expect(new Set(SheetNames).size).toBe(5)
    expect(SheetNames.every((name) => name.length <= 31)).toBe(true)
    expect(Sheets[SheetNames[4]].AE2.v).toBe(30_000.5)
  })

  test('continues a table past Excel’s last row on another sheet', async () => {
    const values = new Float64Array(1_048_577).fill(NaN).fill(7, -2)
    const [file] = await write(reportWith({ ...table, columns: [{ label: 'n', format: 'integer', values }] }), 'xlsx')
    const { Sheets, SheetNames } = XLSX.read(file.bytes, { sheets: 2 })
    expect(XLSX.utils.sheet_to_csv(Sheets[SheetNames[2]])).toBe('n\n7\n7')
  })
})

describe('the clipboard', () => {
  test('gets cells in the order asked for', () => {
    expect(tableText(table, 'cells', [2, 0]).split('\r\n').slice(1)).toEqual([
      `-1.5\t${numbers[2]}\t1.970071114e+434\t1000`,
      `"'=1+1"\t${numbers[0]}\t1\t0`,
      '',
    ])
  })

  test('gets LaTeX in which no name is a command', () => {
    const latex = tableText(coefficientTable(['\\input{x} 50% a_b & $c #1 ~^', '[σ²] <b>']), 'latex')
    expect(latex).toContain(
      '\\textbackslash{}input\\{x\\} 50\\% a\\_b \\& \\$c \\#1 \\textasciitilde{}\\textasciicircum{} & 0.500',
    )
    expect(latex).toContain('\\textbf{{[}$\\sigma$$^{2}$] $<$b$>$}')
    expect(latex).toContain('3.88$\\,\\times\\,10^{868}$ & $-$1.50')
    expect(latex).toContain('\\begin{tabular}{lrrrrrrr}')
  })

  test('refuses more rows than it can hold', () => {
    expect(() => tableText(wideTable(1, 100_001), 'cells')).toThrow(/100,000 rows.*CSV/)
  })
})
