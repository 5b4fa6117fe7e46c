import { columnsFrom, type ColumnOf } from '../../report/blocks'
import type { TableBlock } from '../../report/report'
import type { Inclusion, LinearFit } from '../fit'
import type { Coefficient } from '../posterior/coefficients'
import { hasHeredity } from '../space'
import type { LinearContext } from './context'
import { positiveColumn, rescaled, summarise, summaryColumns, type Summary } from './estimates'

/** A longer table is sorted by inclusion. */
const SHORT_TABLE = 25

/** A table that fits a page is shown whole, and a longer one is cut short. */
export const rowLimitFor = (rows: number): number => (rows <= 2 * SHORT_TABLE ? 2 * SHORT_TABLE : SHORT_TABLE)

export interface CoefficientRow {
  coefficient: Coefficient
  /** In the data's units. Absent given an inclusion that never happens. */
  raw?: Summary
  /** Turns the data's units into standard ones. */
  standardiser: number
  /** In the units that the view asks for. */
  summary?: Summary
}

/** By column: as if the response and each numeric predictor had been divided by its SD before any were multiplied. */
export function standardisers({ reduction: { design, scaling, response, rows } }: LinearFit): number[] {
  const sds = new Map<number, number>()
  design.columns.forEach(({ parts: [{ predictor }] }, column) => {
    // A predictor's own column comes before its powers and products.
    if (!sds.has(predictor)) sds.set(predictor, scaling.norms[column] / Math.sqrt(rows - 1))
  })
  return design.columns.map(({ parts }) =>
    parts.reduce(
      (factor, { predictor, level, power }) => (level === undefined ? factor * sds.get(predictor)! ** power : factor),
      Math.sqrt(rows - 1) / response.norm,
    ),
  )
}

export function coefficientRows(
  { fit, analysis: { view }, runtime }: LinearContext,
  coefficients: Coefficient[],
  givenInclusion: boolean,
): CoefficientRow[] {
  const factors = standardisers(fit)
  const shown = coefficients.filter(({ column }) => column !== undefined || !view.standardised)
  if (shown.length > SHORT_TABLE) shown.sort((a, b) => b.inclusion - a.inclusion)
  return shown.map((coefficient, index) => {
    if (index % 256 === 255) runtime.progress('Coefficients', index / shown.length)
    const estimate = givenInclusion ? coefficient.givenInclusion : coefficient
    const raw = estimate && summarise(estimate, view.level)
    const standardiser = coefficient.column === undefined ? 1 : factors[coefficient.column]
    return { coefficient, raw, standardiser, summary: raw && view.standardised ? rescaled(raw, standardiser) : raw }
  })
}

/** Matched models differ from all models only under heredity. */
export const usesMatchedModels = ({ fit, analysis }: LinearContext): boolean =>
  analysis.view.inclusionOver === 'matched' && hasHeredity(fit.space)

/** Prior and posterior inclusion and their Bayes factor, for rows that each belong to a term or to the intercept. */
export function inclusionColumns<Row>(
  context: LinearContext,
  terms: (number | undefined)[],
): (ColumnOf<Row> | false)[] {
  const { fit } = context
  const of = (index: number): Inclusion | undefined => fit.inclusion[terms[index] ?? -1]
  const certain = [...terms.keys()].filter((index) => !of(index) || of(index)!.prior % 1 === 0)
  const over = usesMatchedModels(context) ? 'overMatched' : 'overAll'
  const bounded = [...terms.keys()].filter((index) => of(index)?.[over].isBound)
  return [
    ['P(incl)', 'probability', (_, i) => of(i)?.prior ?? 1, { certain, help: 'The prior probability of inclusion' }],
    [
      'P(incl|data)',
      'probability',
      (_, i) => of(i)?.posterior ?? 1,
      { certain, bar: true, help: 'The posterior probability of inclusion' },
    ],
    fit.search.method === 'sampled' && [
      'MC error',
      'number',
      (_, i) => of(i)?.error,
      { decimals: 4, help: 'The Monte Carlo standard error of P(incl|data)' },
    ],
    [
      over === 'overMatched' ? 'BF incl (matched)' : 'BF incl',
      'bayes-factor',
      (_, i) => of(i)?.[over].log,
      { bounded, help: 'The factor by which the data changed the odds of inclusion' },
    ],
  ]
}

export function coefficientTable(
  context: LinearContext,
  rows: CoefficientRow[],
  { withInclusion, ...labels }: Pick<TableBlock, 'id' | 'title' | 'caption'> & { withInclusion: boolean },
): TableBlock {
  const terms = rows.map(({ coefficient }) => coefficient.term)
  return {
    type: 'table',
    ...labels,
    rowLimit: rowLimitFor(rows.length),
    columns: columnsFrom(rows, [
      ['Coefficient', 'text', ({ coefficient }) => coefficient.name],
      ...(withInclusion ? inclusionColumns<CoefficientRow>(context, terms) : []),
      ...summaryColumns(rows, context.analysis.view.level),
      positiveColumn(),
    ]),
  }
}
