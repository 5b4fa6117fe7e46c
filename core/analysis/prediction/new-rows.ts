import { columnFinder } from '../../data/find-column'
import { quoted } from '../../data/import/cells'
import { AbsentColumns, counterparts } from '../../data/prepare/replay'
import { cellText, type Column, type NumericColumn, type Table } from '../../data/table'
import { InputError } from '../../errors'
import { range } from '../../numeric/arrays'
import { listNames } from '../../report/format'
import type { Points } from '../engine'
import { gather, levelText, meanWeightOf, type Predictor, type Sample } from '../sample'

/** Rows of a file that are to be predicted. */
export interface NewRows {
  file: Table
  /** Their indexes in the file. */
  rows: Int32Array
  /** For each row, its index among `points`, or −1 if it cannot be predicted. */
  places: Int32Array
  /** By position in `rows`, why a row cannot be predicted. */
  obstacles: Map<number, string>
  points: Points
  /** The response by row of the file, if the file has it. */
  observed?: Float64Array
}

type Obstacles = Map<number, { blank: string[]; others: string[] }>

function obstacleAt(obstacles: Obstacles, position: number): { blank: string[]; others: string[] } {
  if (!obstacles.has(position)) obstacles.set(position, { blank: [], others: [] })
  return obstacles.get(position)!
}

/** By row of the file, coded as in the sample. Cells that cannot be used are not finite. */
function coded(column: Column, { levels }: Predictor): Float64Array {
  if (!levels) return (column as NumericColumn).values
  const codeOf = new Map(levels.map((level, code) => [level, code]))
  const cells = column.kind === 'categorical' ? column.codes : (column as NumericColumn).values
  const known = new Map<number, number>()
  return Float64Array.from(cells, (cell) => {
    if (!known.has(cell)) known.set(cell, codeOf.get(levelText(column, cell)) ?? NaN)
    return known.get(cell)!
  })
}

function readPredictor(column: Column, predictor: Predictor, rows: Int32Array, obstacles: Obstacles): Float64Array {
  const values = coded(column, predictor)
  for (let position = 0; position < rows.length; position++) {
    if (Number.isFinite(values[rows[position]])) continue
    const { blank, others } = obstacleAt(obstacles, position)
    const text = cellText(column, rows[position])
    if (text === '') blank.push(predictor.name)
    else if (predictor.levels) others.push(`Unknown level ${quoted(text)} of ${predictor.name}`)
    else others.push(`Infinite ${predictor.name}`)
  }
  return values
}

/** A blank weight is the sample's mean weight. */
function readWeights(column: NumericColumn, sample: Sample, rows: Int32Array, obstacles: Obstacles): Float64Array {
  const usual = meanWeightOf(sample)
  const weights = column.values.map((weight) => (Number.isNaN(weight) || weight === 0 ? usual : weight))
  rows.forEach((row, position) => {
    if (weights[row] > 0 && weights[row] < Infinity) return
    obstacleAt(obstacles, position).others.push(`Weight of ${weights[row]}`)
  })
  return weights
}

function readRows(sample: Sample, file: Table, rows: Int32Array, columns: Column[], weights?: Column): NewRows {
  const obstacles: Obstacles = new Map()
  const sources = sample.predictors.map((predictor, j) => readPredictor(columns[j], predictor, rows, obstacles))
  if (weights) sources.push(readWeights(weights as NumericColumn, sample, rows, obstacles))
  const usable = rows.filter((_, position) => !obstacles.has(position))
  const values = gather(sources, usable)
  let count = 0
  const reasons = [...obstacles].map(([position, { blank, others }]): [number, string] => [
    position,
    [...(blank.length > 0 ? [`Blank ${listNames(blank, 3)}`] : []), ...others.slice(0, 3)].join('; '),
  ])
  return {
    file,
    rows,
    places: rows.map((_, position) => (obstacles.has(position) ? -1 : count++)),
    obstacles: new Map(reasons),
    points: { count, values: values.slice(0, columns.length), weights: values.at(columns.length) },
  }
}

/** The response is only there to be compared with, so a column that cannot be read is passed over. */
function observedIn(find: ReturnType<typeof counterparts>, { response }: Sample): Float64Array | undefined {
  try {
    const column = find(response.name)
    if (column instanceof AbsentColumns || column.kind !== 'numeric') return undefined
    return column.values.some(Number.isFinite) ? column.values : undefined
  } catch (error) {
    if (!(error instanceof InputError)) throw error
  }
}

/** Every row of a second file, whose columns are matched by name. */
export function secondFileRows(table: Table, sample: Sample, file: Table): NewRows {
  const find = counterparts(table, file)
  const columns = sample.predictors.map(({ name }) => find(name))
  const absent = [...new Set(columns.flatMap((column) => (column instanceof AbsentColumns ? column.names : [])))]
  if (absent.length > 0) {
    const [noun, them] = absent.length === 1 ? ['column', 'it'] : ['columns', 'them']
    const present = listNames(file.columns.map(({ name }) => quoted(name)))
    throw new InputError(
      `${file.source.name} lacks the ${noun} ${listNames(absent.map(quoted))}, which the predictions need. ` +
        `Add ${them} there, or leave ${them} out of the analysis. That file has ${present}.`,
    )
  }
  const weights = sample.weights && find(sample.weights.name)
  const rows = range(0, file.rowCount)
  return {
    ...readRows(sample, file, rows, columns as Column[], weights instanceof AbsentColumns ? undefined : weights),
    observed: observedIn(find, sample),
  }
}

/** The rows whose response is blank, apart from those that the user left out. */
export function blankResponseRows(table: Table, sample: Sample): NewRows {
  const find = columnFinder(table)
  const { values } = find(sample.response.name) as NumericColumn
  const rows = range(0, table.rowCount).filter((row) => Number.isNaN(values[row]) && !table.excluded?.[row])
  const columns = sample.predictors.map(({ name }) => find(name))
  return readRows(sample, table, rows, columns, sample.weights && find(sample.weights.name))
}

export const hasBlankResponses = ({ response, dropped }: Sample): boolean =>
  dropped.missing.some(({ column }) => column === response.name)
