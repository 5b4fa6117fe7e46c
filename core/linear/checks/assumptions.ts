import type { Predictor, Sample } from '../../analysis/sample'
import { meanOf, sumOf } from '../../numeric/arrays'
import { medianInPlace } from '../../numeric/median'
import { student } from '../../numeric/student'
import { thirdsOf } from '../../numeric/thirds'
import { formatCount, formatFixed, formatInteger, formatNumber, listNames } from '../../report/format'
import { evenIndexes, pick } from '../../report/thin'
import { nullDf } from '../evidence/evidence'
import { Posterior } from '../posterior/posterior'
import { gPriors } from '../priors/g-priors'
import { settledLaw } from '../problem'
import type { LinearContext } from '../sections/context'
import { residualsOf } from '../sections/residuals'
import { curvedEffects, leadingPredictors } from './curvature'

/** The chance of a false alarm from each test of the errors. A fault must also be large enough to matter. */
const FALSE_ALARMS = { spread: 0.01, serial: 0.002 }
const UNEQUAL_SPREAD = 1.8
const SERIAL_CORRELATION = 0.2
/** The least skewness that matters, and the standard errors that put it beyond chance. */
const [SKEW, SKEW_ERRORS] = [1, 4]
const MIN_GROUP = 8
/** In a sorted column, a new group jumps back by over this many typical steps, and this share of rows may be misplaced. */
const [JUMP_IN_STEPS, MISPLACED] = [3, 0.03]
/** Plenty to see a fault of those sizes. */
const TESTED_ROWS = 6000
const TESTED_PREDICTORS = 4
const IDENTIFIER = /^(|#|id|no|nr|num|number|obs|row|index|case|record|x|v1|unnamed: 0|.*[ _.]id)\.?$/i

const isPositive = (values: Float64Array): boolean => values.every((value) => value > 0)

function twoValuedResponse({ response: { name, values } }: Sample): string | undefined {
  const other = values.find((value) => value !== values[0])!
  if (!values.every((value) => value === values[0] || value === other)) return undefined
  const [low, high] = [Math.min(values[0], other), Math.max(values[0], other)].map((value) => formatNumber(value))
  return `${name} takes only two values, ${low} and ${high}, so its errors cannot be normal. Read the probabilities and intervals as rough, and expect predictions outside that range. Logistic regression suits such a response better.`
}

function isRowNumber({ name, values, levels }: Predictor, rows: Int32Array): boolean {
  if (levels || rows.length < MIN_GROUP || !Number.isInteger(values[0])) return false
  const counts = (step: number): boolean => values.every((value, i) => value - values[0] === step * (rows[i] - rows[0]))
  if (counts(1) || counts(-1)) return true
  // Sorting the sheet or deleting rows breaks the count, and then only the name tells an identifier from a rank.
  return IDENTIFIER.test(name.trim()) && values.every(Number.isInteger) && new Set(values).size === values.length
}

function rowNumberPredictors({ predictors, rows }: Sample): string | undefined {
  const names = predictors.filter((predictor) => isRowNumber(predictor, rows)).map(({ name }) => name)
  if (names.length === 0) return undefined
  const [looks, it] = names.length > 1 ? ['look like row numbers', 'them'] : ['looks like a row number', 'it']
  return `${listNames(names)} ${looks}. Unless you mean to fit a trend over the rows, as with years, take ${it} out of the predictors.`
}

interface Spread {
  where: string
  count: number
  /** The mean absolute residual about the group's own median, as in the test of Brown and Forsythe. */
  size: number
  /** Of the roots of those residuals, which are nearly normal and so give a sharper test. */
  mean: number
  variance: number
}

function spreadOf(where: string, residuals: number[]): Spread {
  const count = residuals.length
  const median = medianInPlace(Float64Array.from(residuals))
  const sizes = residuals.map((residual) => Math.abs(residual - median))
  const size = sumOf(sizes) / count
  const mean = sizes.reduce((sum, value) => sum + Math.sqrt(value), 0) / count
  return { where, count, size, mean, variance: ((size - mean * mean) * count) / (count - 1) }
}

/** By level, or by thirds of a numeric variable. */
function spreadsAlong({ name, values, levels }: Predictor, positions: number[], residuals: Float64Array): Spread[] {
  const thirdOf = thirdsOf(pick(values, positions))
  const labels = levels ?? ['low', 'middling', 'high']
  const groups = labels.map((): number[] => [])
  for (const i of positions) groups[levels ? values[i] : thirdOf(values[i])].push(residuals[i])
  return groups.flatMap((group, at) => (group.length < MIN_GROUP ? [] : spreadOf(`${name} is ${labels[at]}`, group)))
}

/** Welch's two-sided p-value. */
function chanceOfGap(a: Spread, b: Spread): number {
  const [ofA, ofB] = [a.variance / a.count, b.variance / b.count]
  const df = Math.floor((ofA + ofB) ** 2 / (ofA ** 2 / (a.count - 1) + ofB ** 2 / (b.count - 1)))
  return df > 0 ? 2 * student(df).cdf(-Math.abs(a.mean - b.mean) / Math.sqrt(ofA + ofB)) : 1
}

function unequalErrors(context: LinearContext, fitted: Float64Array, residuals: Float64Array): string | undefined {
  const { sample } = context
  const predictors = leadingPredictors(context, TESTED_PREDICTORS)
  const variables = [{ name: `fitted ${sample.response.name}`, values: fitted }, ...predictors]
  const positions = evenIndexes(residuals.length, TESTED_ROWS)
  for (const [index, variable] of variables.entries()) {
    const spreads = spreadsAlong(variable, positions, residuals).sort((a, b) => a.size - b.size)
    if (spreads.length < 2) continue
    const [narrow, wide] = [spreads[0], spreads.at(-1)!]
    // Half of the allowance goes to the fitted values, along which the spread most often changes.
    const tests = ((index === 0 ? 2 : 2 * predictors.length) * spreads.length * (spreads.length - 1)) / 2
    if (!(wide.size > UNEQUAL_SPREAD * narrow.size && chanceOfGap(wide, narrow) < FALSE_ALARMS.spread / tests)) continue
    const { name, values } = sample.response
    const remedy = isPositive(values) ? `Try the log of ${name}, or weights.` : 'Try weights.'
    const times = wide.size < 100 * narrow.size ? `about ${formatNumber(wide.size / narrow.size, 2)}` : 'over 100'
    return `The errors are clearly unequal: residuals spread ${times} times as widely where ${wide.where} as where ${narrow.where}. The model takes them as equal, so its probabilities and intervals can mislead. ${remedy}`
  }
  return undefined
}

function skewedErrors({ response }: Sample, residuals: Float64Array): string | undefined {
  let [squares, cubes] = [0, 0]
  for (const residual of residuals) {
    squares += residual * residual
    cubes += residual * residual * residual
  }
  const skewness = (cubes * Math.sqrt(residuals.length)) / squares ** 1.5
  if (!(Math.abs(skewness) >= Math.max(SKEW, SKEW_ERRORS * Math.sqrt(6 / residuals.length)))) return undefined
  const remedy = `${skewness > 0 && isPositive(response.values) ? `Try the log of ${response.name}, or look` : 'Look'} for those rows under Residuals.`
  return `The errors are clearly skewed: some rows lie far ${skewness > 0 ? 'above' : 'below'} the fit (skewness ${formatFixed(skewness, 1)}). The model takes them as normal, so its prediction intervals can mislead. ${remedy}`
}

/** Throughout or within groups. A growing series has too many short dips to count. */
function isSorted(values: Float64Array): boolean {
  const steps = values.subarray(1).map((value, i) => value - values[i])
  const [up, down] = [steps.filter((step) => step > 0), steps.filter((step) => step < 0)]
  const [forward, back] = up.length > down.length ? [up, down] : [down, up]
  const longJump = JUMP_IN_STEPS * Math.abs(meanOf(forward))
  const dips = back.filter((step) => Math.abs(step) <= longJump).length
  return forward.length > JUMP_IN_STEPS * back.length && dips <= MISPLACED * forward.length
}

function serialErrors({ response, predictors }: Sample, residuals: Float64Array): string | undefined {
  let [products, squares] = [0, residuals[0] ** 2]
  for (let i = 1; i < residuals.length; i++) {
    products += residuals[i] * residuals[i - 1]
    squares += residuals[i] * residuals[i]
  }
  const correlation = products / squares
  const chance = 2 * student(Infinity).cdf(-Math.abs(correlation) * Math.sqrt(residuals.length))
  if (!(Math.abs(correlation) >= SERIAL_CORRELATION && chance < FALSE_ALARMS.serial)) return undefined
  // Sorting a sheet by its response makes neighbours alike, however independent the errors. A growing series does not.
  const isTime = (one: Predictor): boolean => !one.levels && isSorted(one.values)
  if (isSorted(response.values) && !predictors.some(isTime)) return undefined
  const effect =
    correlation > 0 ? 'the evidence is overstated and the intervals are too narrow' : 'the intervals can mislead'
  return `The errors look serially correlated: residuals of neighbouring rows have a correlation of ${formatFixed(correlation, 2)}. The model takes them as independent, so ${effect}. If the rows are in order of time, place or group, add that as a predictor, or model the changes from row to row.`
}

function tooFewRowsForCriterion({ analysis, fit }: LinearContext): string | undefined {
  const [{ k }] = fit.ranking
  if (settledLaw(fit).type !== 'criterion' || 2 * k <= nullDf(fit.reduction)) return undefined
  return `${gPriors[analysis.prior.kind].label} needs many more rows than coefficients, and the most probable model has ${formatInteger(k)} for ${formatCount(fit.reduction.rows, 'row')}. It then favours models that fit the noise, with false confidence. Choose Zellner-Siow instead.`
}

/** Plain warnings that the data do not suit the model. */
export function assumptionWarnings(context: LinearContext): string[] {
  const { sample, fit } = context
  const { fitted, residuals } = residualsOf(sample, Posterior.ofAverage(sample, fit))
  const twoValued = twoValuedResponse(sample)
  return [
    ...(twoValued
      ? [twoValued]
      : [
          curvedEffects(context, residuals),
          unequalErrors(context, fitted, residuals) ?? skewedErrors(sample, residuals),
        ]),
    rowNumberPredictors(sample),
    tooFewRowsForCriterion(context),
    serialErrors(sample, residuals),
  ].filter((text) => text !== undefined)
}
