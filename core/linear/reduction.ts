import type { Sample } from '../analysis/sample'
import { InputError } from '../errors'
import { dot } from '../numeric/dense'
import { meanAndNorm } from '../numeric/moments'
import { sweepIndependent } from '../numeric/sweep'
import { listNames } from '../report/format'
import type { Runtime } from '../runtime'
import type { LinearAnalysis } from './analysis'
import { dropSpannedColumns, findCollinearity, requireIndependent, type Collinearity } from './design/aliasing'
import { computeGram, gramBlock, lazyGram, storedGram, storesGram, type Gram } from './design/gram'
import { measureColumns, StandardMatrix, type Scaling } from './design/standard-matrix'
import { buildDesign, columnsOf, termsWithRole, type Design } from './design/terms'
import type { Degrees } from './evidence/evidence'

/** A response that leaves less than this share unexplained is an exact function of its predictors. */
export const EXACT_FIT = 1e-13

/** The columns under a flat prior, X₀. */
interface Flat {
  columns: number[]
  /** (X₀'X₀)⁻¹ */
  inverse: Float64Array
  /** The rows of X₀'X. */
  products: Float64Array[]
  /** The rows of (X₀'X₀)⁻¹X₀'X. */
  loadings: Float64Array[]
}

/**
 * The cross-products of y − X·anchor. With the largest coefficients in the anchor, neither residual sums of squares
 * nor posterior variances cancel when the fit is nearly perfect.
 */
export interface Anchored {
  anchor: Float64Array
  xy: Float64Array
  yy: number
}

/**
 * All that the models need of the data. Columns are centred and of unit length. The response has the prior mean and the
 * flat columns taken out, and is then of unit length too.
 */
export interface Reduction extends Degrees {
  design: Design
  scaling: Scaling
  /** Before the flat columns are projected out. Absent for a wide table. */
  gram?: Float64Array
  collinearity: Collinearity
  flat: Flat
  /** β₀ by column, in the data's units. */
  priorMean: Float64Array
  response: {
    mean: number
    /** The root of its total sum of squares. */
    norm: number
    /** What is left of that length, and so the unit of the reduced response. */
    unit: number
    /** On the flat columns, in that unit. */
    flatCoefficients: Float64Array
  }
  /** What a prior mean adds to the log Bayes factor against the null model. Absent without one. */
  logPriorMeanGain?: number
  xy: Float64Array
  anchored: Anchored
}

const rawGram = (matrix: StandardMatrix, stored?: Float64Array): Gram =>
  stored ? storedGram(stored, matrix.columns.length) : lazyGram(matrix)

/** X'X with the flat columns projected out. */
export function openGram(sample: Sample, { design, scaling, gram: stored, flat }: Reduction): Gram {
  const raw = rawGram(new StandardMatrix(sample, design.columns, scaling), stored)
  const { products, loadings } = flat
  if (products.length === 0) return raw
  function correction(a: number, b: number): number {
    const [low, high] = a < b ? [a, b] : [b, a]
    let sum = 0
    for (let f = 0; f < products.length; f++) sum += products[f][low] * loadings[f][high]
    return sum
  }
  return {
    entry: (a, b) => raw.entry(a, b) - correction(a, b),
    row: (a) => raw.row(a).map((value, b) => value - correction(a, b)),
  }
}

function factorFlat(gram: Gram, columns: number[]): Flat {
  const size = columns.length
  const swept = gramBlock(gram, columns)
  sweepIndependent(swept, size)
  const inverse = swept.map((value) => -value)
  const products = columns.map((column) => gram.row(column).slice())
  const loadings = products.map(({ length }, f) => {
    const loading = new Float64Array(length)
    products.forEach((cells, other) => cells.forEach((cell, j) => (loading[j] += inverse[f * size + other] * cell)))
    return loading
  })
  return { columns, inverse, products, loadings }
}

/** The response less X·`coefficients` and less its fit on the flat columns, computed from the rows themselves. */
function residualise(
  sample: Sample,
  matrix: StandardMatrix,
  { flat, response }: { flat: Flat; response: { mean: number; norm: number } },
  coefficients?: Float64Array,
): { residuals: Float64Array; flatFit: Float64Array } {
  const { rootWeights } = matrix
  const y = sample.response.values
  const residuals = new Float64Array(y.length)
  for (let i = 0; i < y.length; i++) residuals[i] = ((y[i] - response.mean) / response.norm) * (rootWeights?.[i] ?? 1)
  coefficients?.forEach((value, j) => value !== 0 && matrix.addColumn(j, -value / response.norm, residuals))
  const size = flat.columns.length
  const products = matrix.project(residuals, flat.columns)
  const flatFit = products.map((_, f) => dot(flat.inverse.subarray(f * size, (f + 1) * size), products))
  flat.columns.forEach((column, f) => matrix.addColumn(column, -flatFit[f], residuals))
  return { residuals, flatFit }
}

function readPriorMean({ terms, columns }: Design, given: LinearAnalysis['priorMean']): Float64Array {
  const priorMean = new Float64Array(columns.length)
  const known = terms.filter(({ role }) => role !== 'flat').flatMap((term) => term.columns)
  for (const [name, value] of given ?? []) {
    const column = known.find((j) => columns[j].name === name)
    if (column === undefined) {
      if (terms.some((term) => term.columns.some((j) => columns[j].name === name))) {
        throw new InputError(
          `“${name}” is always included under a flat prior, which has no mean. Remove it from those terms, or from the prior mean.`,
        )
      }
      const names = listNames(known.map((j) => `“${columns[j].name}”`))
      throw new InputError(`The prior mean names “${name}”, which is not a coefficient. Choose among ${names}.`)
    }
    priorMean[column] = value
  }
  return priorMean
}

export function exactFitError(sample: Sample, names: string[]): InputError {
  const predictors = listNames(names.map((name) => `“${name}”`))
  return new InputError(
    `Exact fit: “${sample.response.name}” is an exact function of ${predictors}, so there is no noise to weigh ` +
      `evidence against. Leave out ${names.length > 1 ? 'one of them' : 'that predictor'}, or choose another response.`,
  )
}

export function reduce(sample: Sample, analysis: LinearAnalysis, runtime: Runtime): Reduction {
  const design = buildDesign(sample, analysis)
  const rows = sample.rows.length
  const scaling = measureColumns(sample, design.columns)
  const matrix = new StandardMatrix(sample, design.columns, scaling)
  const stored = storesGram(design.columns.length, rows)
    ? computeGram(sample, design.columns, scaling, runtime)
    : undefined
  const gram = rawGram(matrix, stored)
  dropSpannedColumns(design, gram)
  const [flatTerms, forcedTerms] = [termsWithRole(design, 'flat'), termsWithRole(design, 'forced')]
  requireIndependent(design, gram, columnsOf(design, [...flatTerms, ...forcedTerms]), rows)

  const flat = factorFlat(gram, columnsOf(design, flatTerms))
  const response = meanAndNorm(sample.response.values, sample.weights?.values)
  const priorMean = readPriorMean(design, analysis.priorMean)
  const offset = priorMean.map((value, j) => value * scaling.norms[j])
  const plain = residualise(sample, matrix, { flat, response })
  const { residuals, flatFit } = analysis.priorMean ? residualise(sample, matrix, { flat, response }, offset) : plain
  const [plainShare, share] = [dot(plain.residuals, plain.residuals), dot(residuals, residuals)]
  if (!(Math.min(plainShare, share) > EXACT_FIT)) {
    const culprits = plainShare > EXACT_FIT ? [...flatTerms, ...forcedTerms] : flatTerms
    throw exactFitError(
      sample,
      culprits.map((term) => design.terms[term].name),
    )
  }
  const length = Math.sqrt(share)
  const xy = matrix.project(residuals).map((value) => value / length)
  return {
    rows,
    flatColumns: flat.columns.length,
    design,
    scaling,
    gram: stored,
    collinearity: findCollinearity(design, gram, rows),
    flat,
    priorMean,
    response: { ...response, unit: response.norm * length, flatCoefficients: flatFit.map((value) => value / length) },
    logPriorMeanGain: analysis.priorMean && ((rows - 1 - flat.columns.length) / 2) * Math.log(plainShare / share),
    xy,
    anchored: { anchor: new Float64Array(xy.length), xy, yy: 1 },
  }
}

/** Takes the cross-products again, about the coefficients `anchor`. */
export function anchorAt(sample: Sample, reduction: Reduction, anchor: Float64Array): Reduction {
  const { design, scaling, priorMean, response } = reduction
  if (anchor.every((value, j) => value === reduction.anchored.anchor[j])) return reduction
  const matrix = new StandardMatrix(sample, design.columns, scaling)
  const offset = anchor.map((value, j) => value * response.unit + priorMean[j] * scaling.norms[j])
  const { residuals } = residualise(sample, matrix, reduction, offset)
  const scale = response.norm / response.unit
  const xy = matrix.project(residuals).map((value) => value * scale)
  return { ...reduction, anchored: { anchor, xy, yy: dot(residuals, residuals) * scale * scale } }
}

/** The ordinary R² of a model that leaves a share r of the reduced response unexplained. */
export const rSquared = ({ response }: Reduction, r: number): number =>
  Math.max(1 - r * (response.unit / response.norm) ** 2, 0)
