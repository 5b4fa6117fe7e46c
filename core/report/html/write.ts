import { hiddenPadding, unpadded } from '../cells'
import { type Document, type Item, type PrintedColumn, type PrintedTable, TEXT_WIDTH } from '../document/document'
import { fitTable, type FittedColumn } from '../document/fit-table'
import { COLOURS } from '../document/style'
import { toSvg } from '../drawing/svg'
import { element, escapeMarkup } from '../markup'
import { unbreakableParts } from '../wrap'
import css from './report.css?raw'

/** The page needs nothing from outside and runs nothing, and says so to the browser. */
const POLICY = "default-src 'none'; style-src 'unsafe-inline'"

const paragraph = (text: string | undefined, style?: string): string =>
  text ? element('p', { class: style }, escapeMarkup(text)) : ''

/** A long name wraps at its joints, as on paper. */
const breakable = (text: string): string =>
  /\S{20}/.test(text) ? unbreakableParts(text).map(escapeMarkup).join('<wbr>') : escapeMarkup(text)

const percent = (share: number): string => `${(100 * share).toFixed(1)}%`

function cell({ cells, bars, numeric }: PrintedColumn, row: number): string {
  const share = bars[row]
  const attributes = {
    class: numeric && 'number',
    style: !!share && `--share:${percent(share)}`,
    'data-padding': hiddenPadding(cells[row]) || undefined,
  }
  return element('td', attributes, breakable(unpadded(cells[row])))
}

function tablePart({ title, marked }: PrintedTable, columns: FittedColumn[]): string {
  const width = columns.reduce((total, column) => total + column.width, 0)
  const headers = columns.map((column) => {
    const attributes = {
      scope: 'col',
      class: column.numeric && 'number',
      style: `width:${percent(column.width / width)}`,
    }
    return element('th', attributes, breakable(column.label))
  })
  const rows = columns[0].cells.map((_, row) =>
    element('tr', { class: marked.has(row) && 'marked' }, columns.map((column) => cell(column, row)).join('')),
  )
  const content = `<thead><tr>${headers.join('')}</tr></thead><tbody>\n${rows.join('\n')}</tbody>`
  const table = element('table', { 'aria-label': title, style: `width:${percent(width / TEXT_WIDTH)}` }, content)
  return element('div', { class: 'scroll' }, table)
}

function writeItem(item: Item, id: string, { typesetter }: Document): string {
  if (item.kind === 'heading') return element(`h${item.level + 1}`, { id }, escapeMarkup(item.text))
  if (item.kind === 'paragraph') return paragraph(item.text, item.style)
  if (item.kind === 'facts') {
    const pairs = item.facts.map(({ label, value }) => `<dt>${escapeMarkup(label)}</dt><dd>${escapeMarkup(value)}</dd>`)
    return element('dl', {}, pairs.join(''))
  }
  const parts =
    item.kind === 'table'
      ? fitTable(item, typesetter.widthOf).map((columns) => tablePart(item, columns))
      : item.rows.map((drawing, row) => toSvg(drawing, `${id}-${row}`))
  const title = element('figcaption', {}, escapeMarkup(item.title))
  return element('figure', {}, title + parts.join('\n') + paragraph(item.caption, 'caption'))
}

export function writeHtml(document: Document): Uint8Array {
  const { title, byline, notes, items } = document
  const links = items.map((item, k) =>
    item.kind === 'heading'
      ? element('a', { href: `#item-${k}`, class: `level-${item.level}` }, escapeMarkup(item.text))
      : '',
  )
  const colours = Object.entries(COLOURS).map(([name, colour]) => `--${name}:${colour}`)
  return new TextEncoder().encode(`<!doctype html>
<html lang="en-GB">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<title>${escapeMarkup(title)}</title>
<style>:root{${colours.join(';')}}\n${css}</style>
</head>
<body>
<header><h1>${escapeMarkup(title)}</h1>${paragraph(byline, 'byline')}</header>
<main>
${paragraph(notes)}
<nav aria-label="Contents">${links.join('')}</nav>
${items.map((item, k) => writeItem(item, `item-${k}`, document)).join('\n')}
</main>
</body>
</html>
`)
}
