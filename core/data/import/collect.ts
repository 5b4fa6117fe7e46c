import { InputError } from '../../errors'
import { sharedColumns, sharedInt32 } from '../../numeric/shared-memory'
import { readBody, type Body } from './body'
import { Collector, eagernessFor } from './collector'
import type { Layout } from './layout'
import { FEWER, LIMITS, tooLarge } from './limits'
import type { Row } from './row'
import type { Sheet } from './sheet'
import { surveyColumn, type Survey, type SurveySettings } from './survey'

/** Texts are counted against their limit once in this many cells. */
const TEXT_CHECK_CELLS = 2 ** 20

/** Stores the cells of the `wanted` columns of a row, as row i of the table. */
function rowStore(all: Collector[], wanted: number[], file: string): (row: Row, i: number) => void {
  const columns = Int32Array.from(wanted)
  const collectors = wanted.map((j) => all[j])
  const values = collectors.map((collector) => collector.values)
  const direct = Uint8Array.from(collectors, (collector) => collector.direct)
  let textCells = 0
  return (row, i) => {
    const { forms, values: numbers, length } = row
    for (let k = 0; k < columns.length; k++) {
      const j = columns[k]
      if (j >= length) values[k][i] = NaN
      else if (forms[j] & direct[k]) values[k][i] = numbers[j]
      else {
        collectors[k].addText(i, row.text(j))
        direct[k] = collectors[k].direct
        if (++textCells % TEXT_CHECK_CELLS === 0) requireFewTexts(collectors, file)
      }
    }
  }
}

function requireFewTexts(collectors: Collector[], file: string): void {
  if (collectors.reduce((sum, { texts }) => sum + texts.length, 0) <= LIMITS.distinctTexts) return
  throw tooLarge(file, LIMITS.distinctTexts, 'different labels and dates', FEWER)
}

interface Collected extends Body {
  sheetRows: Int32Array
  collectors: Collector[]
  surveys: Survey[]
}

/** One pass over the sheet, and another for any column whose early cells were misleading. */
export function collectColumns(sheet: Sheet, layout: Layout, file: string, settings: SurveySettings[]): Collected {
  const { capacity } = sheet
  const all = [...settings.keys()]
  if (all.length > LIMITS.columns) throw tooLarge(file, LIMITS.columns, 'columns', FEWER)
  if (all.length * (capacity - 1) > LIMITS.cells) throw tooLarge(file, LIMITS.cells, 'cells', FEWER)
  const collectors = sharedColumns(all.length, capacity).map(
    (values, j) => new Collector(values, eagernessFor(settings[j].type)),
  )

  const numbers = sharedInt32(capacity)
  const store = rowStore(collectors, all, file)
  let rowCount = 0
  const take = (row: Row): void => {
    if (rowCount === capacity) throw new InputError(`${file} changed while it was read. Open it again.`)
    numbers[rowCount] = row.number
    store(row, rowCount++)
  }
  const body = readBody(sheet, layout, file, take, (j, text) => collectors[j]?.has(text) ?? false)
  if (rowCount === 0)
    throw new InputError(`${file} has column names but no rows of data. Choose a file that holds a table.`)
  const sheetRows = numbers.subarray(0, rowCount)
  for (const collector of collectors) collector.values = collector.values.subarray(0, rowCount)

  const surveys = all.map((j) => surveyColumn(collectors[j], settings[j]))
  for (let again: number[]; (again = all.filter((j) => surveys[j].again)).length > 0;) {
    for (const j of again) collectors[j] = new Collector(collectors[j].values, surveys[j].again!)
    const storeAgain = rowStore(collectors, again, file)
    let i = 0
    for (const row of sheet.rows()) if (row.number === sheetRows[i]) storeAgain(row, i++)
    for (const j of again) surveys[j] = surveyColumn(collectors[j], settings[j])
  }
  return { sheetRows, collectors, surveys, ...body }
}
