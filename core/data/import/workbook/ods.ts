/** What SheetJS does not tell of an OpenDocument sheet. */
export interface OdsSurvey {
  hiddenRows: number
  /** The cells that repeated rows and columns would unfold into. A few bytes can stand for billions. */
  repeatedCells: number
}

const MARKS =
  /<table:table\s|<table:table-row\s[^>]*(?:repeated|visibility)[^>]*>[^]*?<\/table:table-row>|repeated="(\d+)"[^>]*value-type=/g
const FILLED_CELL = /<table:table-cell\s[^>]*value-type=[^>]*>/g

const repeats = (tag: string, kind: 'rows' | 'columns'): number =>
  Number(new RegExp(`number-${kind}-repeated="(\\d+)"`).exec(tag)?.[1] ?? 1)

/** One for each sheet in the text of content.xml. */
export function surveyOds(content: string): OdsSurvey[] {
  const sheets: OdsSurvey[] = []
  for (const [mark, columns] of content.matchAll(MARKS)) {
    const sheet = sheets.at(-1)
    if (columns && sheet) sheet.repeatedCells += Number(columns)
    else if (!mark.startsWith('<table:table-row')) sheets.push({ hiddenRows: 0, repeatedCells: 0 })
    else if (sheet) {
      const rows = repeats(mark, 'rows')
      const cells = (mark.match(FILLED_CELL) ?? []).reduce((sum, tag) => sum + repeats(tag, 'columns'), 0)
      sheet.repeatedCells += rows * cells
      if (cells && /^[^>]*visibility="(collapse|filter)"/.test(mark)) sheet.hiddenRows += rows
    }
  }
  return sheets
}
