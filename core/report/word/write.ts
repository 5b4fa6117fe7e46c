import {
  Document as WordDocument,
  Footer,
  Packer,
  PageNumber,
  Paragraph,
  Tab,
  type Table,
  TabStopType,
  TextRun,
} from 'docx'
import { type Document, type Item, PAPER, TEXT_WIDTH } from '../document/document'
import { COLOURS, STYLES } from '../document/style'
import { printable } from '../markup'
import type { Paper } from '../options'
import { shorten } from '../wrap'
import { loadRasteriser, picture } from './picture'
import { factsTable, wordTable } from './table'
import { border, paragraph, twips, wordStyles } from './text'

function writeItem(item: Item, { typesetter }: Document): (Paragraph | Table)[] {
  switch (item.kind) {
    case 'heading':
      return [paragraph(item.text, item.level === 1 ? 'heading1' : 'heading2')]
    case 'paragraph':
      return [paragraph(item.text, item.style ?? 'body')]
    case 'table':
      return wordTable(item, typesetter.widthOf)
    case 'facts':
      return factsTable(item)
    case 'figure': {
      const last = item.rows.length - 1
      const rows = item.rows.map(
        (drawing, row) =>
          new Paragraph({
            keepNext: row === last,
            spacing: { before: twips(4) },
            children: [picture(drawing, typesetter)],
          }),
      )
      return [paragraph(item.title, 'label'), ...rows, paragraph(item.caption, 'caption')]
    }
  }
}

function footer({ title, typesetter }: Document): Footer {
  const name = shorten(printable(title), TEXT_WIDTH - 80, (text) => typesetter.widthOf(text, STYLES.footer.size, false))
  const run = new TextRun({ children: [name, new Tab(), 'Page ', PageNumber.CURRENT, ' of ', PageNumber.TOTAL_PAGES] })
  const tabStops = [{ type: TabStopType.RIGHT, position: twips(TEXT_WIDTH) }]
  return new Footer({ children: [paragraph('', 'footer', { tabStops, children: [run] })] })
}

export async function writeWord(document: Document, paper: Paper): Promise<Uint8Array> {
  await loadRasteriser()
  const { title, author, byline, notes, items } = document
  const { width, height } = PAPER[paper]
  const side = twips((width - TEXT_WIDTH) / 2)
  const ruled = { border: { bottom: border(1.25, COLOURS.accent, 6) } }
  const children = [
    paragraph(title, 'title', byline ? {} : ruled),
    ...(byline ? [paragraph(byline, 'byline', ruled)] : []),
    ...(notes ? [paragraph(notes, 'body')] : []),
    ...items.flatMap((item) => writeItem(item, document)),
  ]
  const page = {
    size: { width: twips(width), height: twips(height) },
    margin: { top: twips(54), bottom: twips(62), footer: twips(30), left: side, right: side },
  }
  const creator = printable(author ?? 'Marginalia')
  const file = new WordDocument({
    title: printable(title),
    creator,
    lastModifiedBy: creator,
    styles: wordStyles,
    sections: [{ properties: { page }, footers: { default: footer(document) }, children }],
  })
  return new Uint8Array(await Packer.toArrayBuffer(file))
}
