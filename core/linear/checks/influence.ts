import { labelColumn, rowNamer } from '../../analysis/rows'
import { cellText } from '../../data/table'
import { largest } from '../../numeric/arrays'
import { student } from '../../numeric/student'
import { columnsFrom, figureBlock, paragraph } from '../../report/blocks'
import type { Figure } from '../../report/figure'
import { formatCount, formatProbability, listNames } from '../../report/format'
import { pick, scatterIndexes } from '../../report/thin'
import { hasChoice, type LinearContext, type LinearSection } from '../sections/context'
import { sentences, termName } from '../sections/wording'
import { chosenModel } from './chosen-model'
import { influenceOn, type Influence } from './leverage'
import { refitAll, refitsExactly } from './refit'

const LISTED = 10
const LARGE_DISTANCE = 0.5
/** The chance of calling any row an outlier when the errors are normal. */
const FALSE_ALARMS = 0.05
/** Up to this many cells, the analysis is repeated without each listed row. */
const MAX_REFITTED_CELLS = 1e6

/** The inclusion probability that moves most when a row is left out. */
interface Shift {
  term: number
  to: number
}

function shiftsWithout(context: LinearContext, positions: number[]): (Shift | undefined)[] | undefined {
  const { inclusion, space, reduction } = context.fit
  const isAffordable = refitsExactly(context) && reduction.rows * space.design.columns.length <= MAX_REFITTED_CELLS
  if (!hasChoice(context) || !isAffordable) return undefined
  const variations = positions.map((without) => ({ without }))
  return refitAll(context, 'Leaving rows out', variations).map((refit) => {
    if (!refit) return undefined
    const gap = (term: number): number => Math.abs(refit.inclusion[term] - inclusion[term].posterior)
    const term = space.free.reduce((best, other) => (gap(other) > gap(best) ? other : best))
    return { term, to: refit.inclusion[term] }
  })
}

function influenceFigure(
  { leverage, studentised }: Influence,
  flagged: number[],
  nameOf: (position: number) => string,
): Figure {
  const isJudged = (position: number): boolean => !Number.isNaN(studentised[position])
  const others = scatterIndexes(leverage, studentised).filter((i) => !flagged.includes(i) && isJudged(i))
  const points = (positions: number[]): { mark: 'points'; x: number[]; y: number[]; names: string[] } => ({
    mark: 'points',
    x: pick(leverage, positions),
    y: pick(studentised, positions),
    names: positions.map(nameOf),
  })
  return {
    id: 'influence',
    title: 'Residual against leverage',
    caption:
      'Rows far to the right have unusual predictors, and rows far from zero fit badly. A row that is both pulls the coefficients towards itself.',
    x: { label: 'Leverage', min: 0 },
    y: { label: 'Studentised residual' },
    layers: [
      { mark: 'rule', axis: 'y', at: 0 },
      points(others),
      ...(flagged.length > 0
        ? [{ ...points(flagged.filter(isJudged)), tone: 'alert' as const, label: 'Influential or outlying' }]
        : []),
    ],
  }
}

export const influenceSection: LinearSection = {
  id: 'influence',
  title: 'Influential rows',
  onDemand: 'Which rows pull hardest on the results, and what changes without them.',
  viewKeys: ['checkedModel'],
  build(context) {
    const { fit, sample, table } = context
    const { model, blocks } = chosenModel(context)
    const influence = influenceOn(context, model.model)
    const { leverage, studentised, distance, parameters } = influence
    const [nameRow, labels, count] = [rowNamer(table), labelColumn(table), sample.rows.length]
    const nameOf = (position: number): string => nameRow(sample.rows[position])
    const listRows = (positions: number[]): string =>
      listNames(
        positions.map((i) => nameOf(i).replace('Row', 'row')),
        6,
      )

    const { cdf } = student(Math.max(count - parameters - 1, 1))
    const outliers = largest(studentised.map(Math.abs), LISTED).filter(
      (i) => 2 * count * cdf(-Math.abs(studentised[i])) < FALSE_ALARMS,
    )
    const listed = [...new Set([...largest(distance, LISTED), ...outliers])]
    const strong = listed.filter((i) => distance[i] >= LARGE_DISTANCE)
    const flagged = [...new Set([...strong, ...outliers])]
    const alone = distance.reduce((sum, value) => sum + +Number.isNaN(value), 0)
    const shifts = shiftsWithout(context, listed)
    const before = ({ term }: Shift): number => fit.inclusion[term].posterior
    const size = (shift?: Shift): number => (shift ? Math.abs(shift.to - before(shift)) : 0)
    const greatest = shifts ? largest(Float64Array.from(shifts, size), 1)[0] : -1
    const shift = shifts?.[greatest]

    const summary = sentences(
      strong.length > 0
        ? `The coefficients depend strongly on ${listRows(strong)}, with a Cook’s distance of ${LARGE_DISTANCE} or more.`
        : `No single row moves the coefficients much: every Cook’s distance is under ${LARGE_DISTANCE}.`,
      shift &&
        size(shift) >= 0.1 &&
        `${strong.length > 0 ? 'Without' : 'Still, without'} ${listRows([listed[greatest]])}, the inclusion probability of ${termName(fit, shift.term)} would go from ${formatProbability(before(shift), 2)} to ${formatProbability(shift.to, 2)}.`,
      outliers.length > 0 && `The model misses ${listRows(outliers)} by more than normal errors would explain.`,
      alone > 0 &&
        `${formatCount(alone, 'row')} cannot be judged, because a coefficient rests on ${alone > 1 ? 'each' : 'it'} alone.`,
      flagged.length > 0 && 'Check such rows for mistakes, but do not drop a correct one just because it stands out.',
    )
    return [
      ...blocks,
      paragraph(summary),
      {
        type: 'table',
        id: 'influence',
        title: 'The most influential rows',
        caption: sentences(
          'Rows are numbered as in the sheet. Leverage, the studentised residual and Cook’s distance come from this model’s least-squares fit.',
          shifts &&
            'The whole analysis was repeated without each row, and the last columns give the inclusion probability that moved most.',
        ),
        marked: flagged.map((position) => listed.indexOf(position)),
        columns: columnsFrom(listed, [
          ['Row', 'integer', (i) => table.sheetRows[sample.rows[i]]],
          labels !== undefined && [labels.name, 'text', (i) => cellText(labels, sample.rows[i])],
          ['Observed', 'number', (i) => sample.response.values[i]],
          ['Leverage', 'number', (i) => leverage[i]],
          ['Residual', 'number', (i) => studentised[i], { help: 'The studentised residual' }],
          ['Cook’s D', 'number', (i) => distance[i]],
          shifts !== undefined && ['Moves most', 'text', (_, at) => shifts[at] && termName(fit, shifts[at].term)],
          shifts !== undefined && ['With', 'probability', (_, at) => shifts[at] && before(shifts[at])],
          shifts !== undefined && ['Without', 'probability', (_, at) => shifts[at]?.to],
        ]),
      },
      figureBlock(influenceFigure(influence, flagged, nameOf)),
    ]
  },
}
