import { strFromU8, unzipSync } from 'fflate'
import { beforeAll, describe, expect, test } from 'vitest'
import { figureBlock, finding } from '../../../core/report/blocks'
import { exportReport } from '../../../core/report/export'
import { awkwardNames, coefficientTable, reportWith, sampleFigures, wideTable } from './sample-report'

const names = [...awkwardNames, '</style><script>alert(1)</script>']
const { inclusion, size } = sampleFigures(names)
const report = reportWith(
  finding('A bell\u0007 and half a pair\ud800 go.'),
  coefficientTable(names),
  figureBlock(inclusion),
  figureBlock(size),
  wideTable(14, 3),
)
const options = { paper: 'letter', title: '<i>Q1</i> & Q2', author: 'Survey team', notes: 'One\nTwo' }
const write = async (format) => (await exportReport(report, { ...options, format }, () => []))[0]

const ENTITIES = { lt: '<', gt: '>', quot: '"', apos: "'", amp: '&' }
const textOf = (xml) => xml.replace(/<[^>]*>/g, '').replace(/&(\w+);/g, (_, name) => ENTITIES[name])
const elements = (xml, name) => xml.match(new RegExp(`<${name}[ >][^]*?</${name}>`, 'g')) ?? []

describe('Word', () => {
  let parts, body, tables
  beforeAll(async () => {
    parts = unzipSync((await write('docx')).bytes)
    body = strFromU8(parts['word/document.xml'])
    tables = elements(body, 'w:tbl').map((table) => elements(table, 'w:tr'))
  })

  test('has real tables whose names stay text', () => {
    const rows = tables[0].map((row) => elements(row, 'w:tc').map(textOf))
    expect(rows.map(([name]) => name)).toEqual(['Term', ...names])
    expect(rows[1][4]).toMatch(/^−1\.50+$/)
  })

  test('splits a wide table, and repeats headers and keys', () => {
    const wide = tables.slice(1, -1)
    expect(wide.length).toBeGreaterThan(1)
    expect(wide.every(([header]) => header.includes('<w:tblHeader/>') && textOf(header).startsWith('Key'))).toBe(true)
    expect(wide.flatMap(([header]) => textOf(header).match(/Prior number/g))).toHaveLength(14)
  })

  test('has each figure as a vector and as a bitmap', () => {
    const media = (extension) => Object.keys(parts).filter((name) => name.endsWith(extension))
    expect(
      media('.svg')
        .map((name) => textOf(strFromU8(parts[name])))
        .join(),
    ).toContain('Probability of inclusion')
    expect(media('.png').map((name) => Buffer.from(parts[name]).readUInt32BE(16))).toEqual([960, 960])
    expect(new Set(body.match(/<wp:docPr id="\d+"/g)).size).toBe(2)
  })

  test('has its paper, page numbers, title and provenance, and nothing that XML forbids', () => {
    expect(body).toMatch(/<w:pgSz w:w="12240" w:h="15840"/)
    expect(strFromU8(parts['word/footer1.xml'])).toContain('NUMPAGES')
    expect(textOf(body)).toMatch(/^<i>Q1<\/i> & Q2Survey team.*A bell and half a pair go\..*SHA-2569f86d0/s)
  })
})

describe('HTML', () => {
  let file, html
  beforeAll(async () => {
    file = await write('html')
    html = strFromU8(file.bytes)
  })

  test('needs no other file', () => {
    expect(file.name).toBe('i-Q1-i-Q2.html')
    expect(html).not.toMatch(/ src=|<link|@import|href="(?!#)|url\((?!#)/)
    expect(elements(html, 'svg')).toHaveLength(2)
    expect(html).toContain('border-collapse')
  })

  test('keeps names as text', () => {
    expect(html).not.toMatch(/<(script|b|i)>/)
    const rows = elements(elements(html, 'tbody')[0], 'tr')
    expect(rows.map((row) => textOf(elements(row, 'td')[0]))).toEqual(names)
    expect(textOf(elements(html, 'h1')[0])).toBe(options.title)
  })
})
