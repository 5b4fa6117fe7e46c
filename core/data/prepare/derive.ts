import { InputError } from '../../errors'
import { sharedFloat64, sharedInt32 } from '../../numeric/shared-memory'
import { extent } from '../../report/thin'
import type { Place } from '../strays'
import { cellText, dateText, type CategoricalColumn, type Column } from '../table'
import type { Values } from './formula'
import { columnFromTexts } from './repair'
import type { StepOf } from './steps'

export const isMissingAt = (column: Column, row: number): boolean =>
  column.kind === 'numeric' ? Number.isNaN(column.values[row]) : cellText(column, row) === ''

export function computedColumn(name: string, values: Values, place: Place): Column {
  if (values.type === 'text') return columnFromTexts(name, values.at, { type: 'categorical' }, place)
  const numbers = sharedFloat64(place.sheetRows.length)
  for (let i = 0; i < numbers.length; i++) numbers[i] = values.at(i)
  return { name, kind: 'numeric', values: numbers }
}

/** The rows where `result` is missing although none of its inputs is. */
export function undefinedRows(result: Column, inputs: Column[], rowCount: number): number[] {
  const rows: number[] = []
  for (let i = 0; i < rowCount; i++)
    if (isMissingAt(result, i) && !inputs.some((input) => isMissingAt(input, i))) rows.push(i)
  return rows
}

function cutPoints(values: Float64Array, bins: StepOf<'bins'>['bins']): number[] {
  if (bins.by === 'cuts') return bins.cuts
  const shares = Array.from({ length: bins.count - 1 }, (_, k) => (k + 1) / bins.count)
  if (bins.by === 'width') {
    const [min, max] = extent(values)
    // Rounded, so that a value on a boundary falls where the bin's name says.
    return shares.map((share) => Number((min + share * (max - min)).toPrecision(12)))
  }
  const sorted = values.filter(Number.isFinite).sort()
  return shares
    .map((share) => sorted[Math.ceil(share * sorted.length - 1e-9) - 1])
    .filter((cut) => cut < sorted.at(-1)!)
}

/** Each bin includes its upper end. The cut points come from `reference`, if that is given. */
export function binnedColumn(
  column: Column,
  { name, bins }: StepOf<'bins'>,
  reference?: Float64Array,
): CategoricalColumn {
  if (column.kind !== 'numeric') throw new InputError(`“${column.name}” holds text. Choose a numeric column to bin.`)
  const { values, date } = column
  const cuts = [...new Set(cutPoints(reference ?? values, bins))].filter(Number.isFinite).sort((a, b) => a - b)
  if (cuts.length === 0)
    throw new InputError(`“${column.name}” varies too little for these bins. Give the cut points yourself.`)
  let digits = 6
  const round = (cut: number): number => Number(cut.toPrecision(digits))
  while (digits < 17 && new Set(cuts.map(round)).size < cuts.length) digits++
  const ends = cuts.map((cut) => (date ? dateText(cut) : String(bins.by === 'cuts' ? cut : round(cut))))
  const levels = [...ends.map((end, k) => (k === 0 ? `≤ ${end}` : `(${ends[k - 1]}, ${end}]`)), `> ${ends.at(-1)}`]
  const codes = sharedInt32(values.length)
  for (let i = 0; i < values.length; i++) {
    let code = 0
    while (values[i] > cuts[code]) code++
    codes[i] = Number.isNaN(values[i]) ? -1 : code
  }
  return { name, kind: 'categorical', codes, levels }
}
