import { beforeAll, describe, expect, test } from 'vitest'
import { paragraph, warning } from '../../../core/report/blocks'
import { createTypesetter } from '../../../core/report/document/typesetter'
import { exportReport } from '../../../core/report/export'
import { systemFonts } from '../../../electron/host/system-fonts'
import { readPdf } from '../../support/read-pdf'
import { awkwardNames, coefficientTable, reportOf, reportWith, sampleSections, wideTable, range } from './sample-report'

async function pdfOf(report, options = {}, fonts = () => []) {
  const [{ name, bytes }] = await exportReport(report, { format: 'pdf', paper: 'a4', ...options }, fonts)
  return { name, bytes, ...(await readPdf(bytes)) }
}

const squeezed = (text) => text.replace(/\s/g, '')

function expectWithinMargins({ pages }) {
  for (const { pieces, width, height } of pages) {
    const outside = ({ x, y, width: extent, level }) =>
      x < 50 || (level && x + extent > width - 50) || y > height - 50 || y < 60
    expect(pieces.filter(outside).map(({ text }) => text)).toEqual([
      'Household survey',
      expect.stringMatching(/^Page \d+ of/),
    ])
  }
}

describe('a whole report', () => {
  let pdf
  beforeAll(async () => {
    const failed = { id: 'failed', title: 'Influence', blocks: [], error: 'Too few rows.' }
    pdf = await pdfOf(reportOf(sampleSections(awkwardNames), [failed]), {
      author: 'Survey team',
      notes: 'A first draft.',
    })
  })

  test('has its title, author, notes, provenance and citations', () => {
    expect(pdf.name).toBe('Household-survey.pdf')
    expect(pdf.info).toMatchObject({ Title: 'Household survey', Author: 'Survey team' })
    for (const text of [
      'A first draft.',
      '9f86d081884c7d659a2feaa0c55ad015',
      'Mixtures of g priors',
      'Not computed. Too few rows.',
    ]) {
      expect(pdf.text).toContain(text)
    }
  })

  test('numbers its pages, and its contents point to the right ones', () => {
    pdf.pages.forEach(({ text }, k) => expect(text).toContain(`Page ${k + 1} of ${pdf.pages.length}`))
    const listed = Number(/Analysis 2 (\d+)/.exec(pdf.pages[0].text)[1])
    expect(pdf.pages[listed - 1].text).toMatch(/^Analysis 2/)
    expect(pdf.outline[0].items.map(({ title }) => title)).toEqual([
      'Summary',
      'Coefficients',
      'Models',
      'Fit',
      'Methods',
    ])
  })

  test('has vector figures whose text can be selected', () => {
    expect(Buffer.from(pdf.bytes).includes('/Subtype /Image')).toBe(false)
    expect(pdf.text).toContain('Probability of inclusion')
  })

  test('keeps names as they are', () => {
    for (const name of awkwardNames.filter((name) => /^[ -ӿ]+$/.test(name)))
      expect(squeezed(pdf.text)).toContain(squeezed(name))
  })

  test('spells out characters that no font has', () => expect(pdf.text).toContain('[U+58F2]'))
  test('clips nothing', () => expectWithinMargins(pdf))
})

test('a wide, long table keeps every cell, under its headers and beside its keys', async () => {
  const pdf = await pdfOf(reportWith(wideTable(20, 70)), { paper: 'letter' })
  expect(pdf.pages[0]).toMatchObject({ width: 612, height: 792 })
  expectWithinMargins(pdf)
  const lines = pdf.text.split('\n').filter((line) => line.startsWith('key'))
  for (const row of range(70)) {
    const cells = lines.filter((line) => line.startsWith(`key${row} `)).flatMap((line) => line.split(' ').slice(1))
    expect(cells.map((cell) => Math.floor(Number(cell.replace(',', '')) / 1000))).toEqual(range(20).map((j) => j + 1))
  }
  for (const { text } of pdf.pages.filter(({ text }) => text.includes('key')))
    expect(text).toMatch(/A wide table[^]*Key[^]*key\d/)
})

test('a cell or a paragraph taller than a page runs on', async () => {
  const terms = range(2500).map((k) => `gene${k}`)
  const pdf = await pdfOf(
    reportWith(
      coefficientTable([terms.slice(0, 600).join(' + '), 'next']),
      warning(terms.slice(600).join(', ')),
      paragraph('W'.repeat(400)),
    ),
  )
  expectWithinMargins(pdf)
  expect(pdf.text.match(/gene\d+/g)).toEqual(terms)
})

test('a figure that nearly fits is made lower rather than leave the rest of the page empty', async () => {
  const categories = range(20).map((k) => `term${k}`)
  const figure = { id: 'f', title: 'Bars', x: {}, y: { categories }, layers: [{ mark: 'bars', values: range(20) }] }
  const pdf = await pdfOf(reportWith(paragraph(range(22).join('\n')), { type: 'figures', figures: [figure] }))
  expectWithinMargins(pdf)
  expect(pdf.pages[0].text.match(/term\d+/g)).toEqual(categories)
})

test('a long table is cut short, and says so', async () => {
  const { text } = await pdfOf(reportWith({ ...wideTable(2, 20_000), rowLimit: 10 }))
  expect(text.match(/key\d+/g)).toHaveLength(10)
  expect(text).toContain('The first 10 of 20,000 rows')
})

test('Chinese, Japanese and Korean names are set in a font of the system', async ({ skip }) => {
  skip(
    createTypesetter('売인', systemFonts)
      .runs('売인', false)
      .some(({ text }) => text.includes('[')),
    'no CJK font is installed',
  )
  const damagedFirst = function* () {
    yield new Uint8Array(100)
    yield* systemFonts()
  }
  const { text } = await pdfOf(reportWith(coefficientTable(['売上高', '인구밀도'])), {}, damagedFirst)
  expect(text).toMatch(/売上高[^]*인구밀도/)
})

test('right-to-left words are set from right to left', () => {
  const runs = createTypesetter('', () => []).runs('x: גיל (שנים) אב', false)
  expect(runs.map(({ text }) => text).join('')).toBe('x: אב (שנים) גיל')
})
