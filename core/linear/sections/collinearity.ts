import { columnsFrom, paragraph } from '../../report/blocks'
import { formatCount, listNames } from '../../report/format'
import type { TableBlock } from '../../report/report'
import { hasFullModel } from '../climb'
import { describeAlias, examine, type Alias } from '../design/aliasing'
import type { Gram } from '../design/gram'
import { columnsOf } from '../design/terms'
import { openGram } from '../reduction'
import { oncePerFit, rankedTerms, type LinearContext, type LinearSection } from './context'
import { sentences } from './wording'

const HIGH_INFLATION = 10
/** The correlation of a pair whose inflation is about that. */
const HIGH_CORRELATION = 0.95
const NAMED_ALIASES = 10
const SHOWN_ROWS = 20
const EXAMINED_COLUMNS = 60
/** In a wide table, the cells that may be read in looking for the twins of its likeliest columns. */
const TWIN_SEARCH_CELLS = 3e8

interface NearAlias {
  column: number
  inflation?: number
  closest: number
  correlation: number
}

/** The correlations of the columns as they are, with nothing projected out. */
export function plainGram({ sample, fit: { reduction } }: LinearContext): Gram {
  return openGram(sample, { ...reduction, flat: { ...reduction.flat, products: [] } })
}

function closestTo(column: number, gram: Gram, among: number[]): NearAlias {
  const row = gram.row(column)
  let [closest, correlation] = [column, 0]
  for (const other of among) {
    if (other !== column && Math.abs(row[other]) > Math.abs(correlation)) [closest, correlation] = [other, row[other]]
  }
  return { column, closest, correlation }
}

function likelyColumns(context: LinearContext): number[] {
  const { space, inclusion } = context.fit
  return columnsOf(space.design, [
    ...space.held,
    ...rankedTerms(context).filter((term) => inclusion[term].posterior >= 0.1),
  ])
}

/** Where the full model cannot be fitted, the fit knows only of constant columns, and the likeliest are examined here. */
const exactAliases = oncePerFit((context): Alias[] => {
  const { reduction } = context.fit
  const { aliases } = reduction.collinearity
  if (hasFullModel(reduction)) return aliases
  const likely = likelyColumns(context).slice(0, Math.min(EXAMINED_COLUMNS, reduction.rows - 1))
  const inOrder = likely.toSorted((a, b) => a - b)
  return [...examine(plainGram(context), inOrder).aliases, ...aliases]
})

/** By variance inflation where the full model can be fitted, and else by the correlations of the likeliest columns. */
const nearAliases = oncePerFit((context): NearAlias[] => {
  const { reduction } = context.fit
  const { design, collinearity, rows } = reduction
  const gram = plainGram(context)
  if (hasFullModel(reduction)) {
    const among = collinearity.inflation.map(({ column }) => column)
    return collinearity.inflation
      .filter(({ factor }) => factor >= HIGH_INFLATION)
      .sort((a, b) => b.factor - a.factor)
      .map(({ column, factor }) => ({ ...closestTo(column, gram, among), inflation: factor }))
  }
  const among = columnsOf(design, design.terms.keys())
  const affordable = reduction.gram ? Infinity : Math.ceil(TWIN_SEARCH_CELLS / (rows * among.length))
  return likelyColumns(context)
    .slice(0, Math.min(SHOWN_ROWS, affordable))
    .map((column) => closestTo(column, gram, among))
    .filter(({ correlation }) => Math.abs(correlation) >= HIGH_CORRELATION)
})

/** Columns that were taken out of their terms. */
export function droppedColumns({ fit: { space } }: LinearContext): number[] {
  const kept = new Set(columnsOf(space.design, space.design.terms.keys()))
  return [...space.design.columns.keys()].filter((column) => !kept.has(column))
}

function listAliases(context: LinearContext, max: number): string {
  const aliases = exactAliases(context)
  return sentences(
    ...aliases.slice(0, max).map((alias) => `${describeAlias(context.fit.space.design, alias)}.`),
    aliases.length > max && `${formatCount(aliases.length - max, 'more column is', 'more columns are')} redundant too.`,
  )
}

/** What to say beside the finding. */
export function aliasWarning(context: LinearContext): string {
  const listed = listAliases(context, 2)
  return listed && `${listed} Leave out redundant columns unless you need them; see Collinearity.`
}

function explainAliases(context: LinearContext): string {
  const aliases = exactAliases(context)
  return sentences(
    listAliases(context, NAMED_ALIASES),
    aliases.some(({ sources }) => sources.length > 0) &&
      'No model may hold a column together with all those that determine it. Models that swap one for another fit alike, so such columns share the evidence.',
    aliases.some(({ sources }) => sources.length === 0) && 'A constant column enters no model.',
  )
}

function nearAliasTable(context: LinearContext, rows: NearAlias[]): TableBlock {
  const { columns } = context.fit.space.design
  const hasInflation = rows[0].inflation !== undefined
  return {
    type: 'table',
    id: 'collinearity',
    title: 'Nearly collinear columns',
    caption: sentences(
      hasInflation
        ? `The other columns explain at least 90% of each of these: its variance inflation factor (VIF) in the full model is ${HIGH_INFLATION} or more.`
        : `Each of these probable columns has a correlation of ${HIGH_CORRELATION} or more with another.`,
      'Such columns can stand in for one another, so each may have a modest inclusion probability and a wide interval even if one of them is surely needed. Predictions are little affected.',
    ),
    rowLimit: SHOWN_ROWS,
    columns: columnsFrom(rows, [
      ['Column', 'text', ({ column }) => columns[column].name],
      hasInflation && [
        'VIF',
        'number',
        ({ inflation }) => inflation,
        { decimals: 1, help: 'The variance inflation factor' },
      ],
      ['Closest column', 'text', ({ closest }) => columns[closest].name],
      ['Correlation', 'number', ({ correlation }) => correlation],
    ]),
  }
}

export const collinearitySection: LinearSection = {
  id: 'collinearity',
  title: 'Collinearity',
  applies: (context) => exactAliases(context).length + droppedColumns(context).length + nearAliases(context).length > 0,
  build(context) {
    const dropped = droppedColumns(context).map((column) => `“${context.fit.space.design.columns[column].name}”`)
    const texts = [
      explainAliases(context),
      dropped.length > 0 &&
        `${listNames(dropped)} cannot be estimated and ${dropped.length > 1 ? 'were' : 'was'} left out: other columns of the same term, or of the terms that it is made from, already determine ${dropped.length > 1 ? 'them' : 'it'}. The usual cause is a combination of levels with too few rows.`,
    ]
    const near = nearAliases(context)
    return [
      ...texts.flatMap((text) => (text ? paragraph(text) : [])),
      ...(near.length > 0 ? [nearAliasTable(context, near)] : []),
    ]
  },
}
