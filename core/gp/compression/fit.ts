import type { Sample } from '../../analysis/sample'
import { sumOf } from '../../numeric/arrays'
import { createRandom, permutation } from '../../numeric/random'
import type { Runtime } from '../../runtime'
import type { GpAnalysis } from '../analysis'
import type { GpFit } from '../method'
import type { Units } from '../model/problem'
import { withoutCopies } from '../process/copies'
import { sampleFitted } from '../process/rows'
import { noPredictorVaries } from '../refusals'
import { STREAMS } from '../streams'
import { averageDimensions, type Dimension } from './average'
import { calibrated, type Calibration } from './calibrate'
import { bestOf, planOf, sketchOf, tryCandidates, type Sketch } from './choose'
import { costsOf, type Costs } from './cost'
import { createEncoding, unitsOf, widthOf, type Encoding, type Scaling } from './encoding'
import { requireCompressible } from './limits'
import { fitPrincipal, type Principal } from './principal'
import { problemOn } from './processes'
import type { Vectors } from './products'
import { dimensionsToAverage, randomDirections } from './projections'
import { relevanceOf, type Relevance } from './relevance'
import { partOf } from './stages'
import { errorOfMean, splitsOf, type Trial } from './trials'

/** A process on compressed predictors, before it is calibrated. */
export interface Compressed extends GpFit {
  /** Orthonormal, with an entry for each column of X. */
  directions: Vectors
  /** Of the sample's rows: the process's inputs. */
  coordinates: Vectors
  /** If they are known already. */
  errors?: Calibration
  /** Of random projections. */
  dimensions?: Dimension[]
  principal?: Principal
}

export interface CompressedFit extends Compressed {
  /** The response in the rows fitted. */
  y: Float64Array
  errors: Calibration
  encoding: Encoding
  trials: Trial[]
  chosen: number
  /** The held-out RMSE of the mean alone, in the standardised response. */
  errorOfMean: number
  /** Turns errors in the standardised response into the data’s units. */
  responseSd: number
  relevance: Relevance
}

/** If no SD is this many times another, standardising changes too little to be worth a trial. */
const ALIKE = 1.3

function scalingsToTry(
  { predictors }: Sample,
  units: Units[],
  { compression: { scaling = 'auto' } }: GpAnalysis,
): Scaling[] {
  const sds = units
    .map(({ scale }) => scale)
    .filter((scale) => scale > 0)
    .sort((a, b) => a - b)
  if (sds.length === 0) throw noPredictorVaries(predictors)
  if (scaling !== 'auto') return [scaling]
  return sds.at(-1)! < ALIKE * sds[0] ? ['standardised'] : ['standardised', 'original']
}

/** A runtime for each step, which together fill one progress bar. */
function stepsOf(costs: Costs, runtime: Runtime): (step: keyof Costs, stage: string) => Runtime {
  const [names, seconds] = [Object.keys(costs), Object.values(costs)]
  const before = (count: number): number => sumOf(seconds.slice(0, count))
  return (step, stage) => {
    const [from, to] = [0, 1].map((end) => before(names.indexOf(step) + end) / before(names.length))
    return partOf(runtime, stage, from, to)
  }
}

function fitRandom(
  sample: Sample,
  analysis: GpAnalysis,
  coordinates: Vectors,
  order: Int32Array,
  runtime: Runtime,
): Omit<Compressed, 'directions'> {
  const problem = problemOn(coordinates, sample.response.values, analysis)
  const dimensions = dimensionsToAverage(sample.predictors.length, coordinates.length, order.length)
  const average = averageDimensions(
    { problem, order, dimensions },
    analysis.compression.weights ?? 'marginal-likelihood',
    runtime,
  )
  return { ...average, coordinates, errors: { ...average.errors, from: 'leave-one-out' } }
}

export function fitCompressed(all: Sample, analysis: GpAnalysis, runtime: Runtime): CompressedFit {
  requireCompressible(all, analysis)
  // A held-out row whose copy is in the fit would be predicted perfectly, and the intervals narrowed to match.
  const distinctRows = withoutCopies(all)
  const sample = sampleFitted(all, distinctRows)
  const { predictors, response } = sample
  const count = sample.rows.length
  const step = stepsOf(costsOf(sample, analysis), runtime)
  const order = permutation(count, createRandom(analysis.seed, STREAMS.heldOut))
  const splits = splitsOf(order)

  const units = unitsOf(sample, step('measure', 'Measuring the predictors'))
  const scalings = scalingsToTry(sample, units, analysis)
  const encodings = scalings.map((scaling) => createEncoding(predictors, units, scaling))
  const plan = planOf(count, widthOf(encodings[0]), analysis)
  const random = randomDirections(plan.directions, widthOf(encodings[0]), analysis.seed)

  const sketching = step('sketch', 'Compressing the predictors')
  const sketches = scalings.map((scaling, k): Sketch => {
    const x = { encoding: encodings[k], count, values: predictors.map(({ values }) => values) }
    return sketchOf(
      scaling,
      x,
      random,
      plan,
      splits,
      partOf(sketching, '', k / scalings.length, (k + 1) / scalings.length),
    )
  })
  const trials = tryCandidates(
    sketches,
    plan,
    splits,
    response.values,
    analysis,
    step('trials', 'Choosing the compression'),
  )
  const best = bestOf(trials)
  const sketch = sketches[scalings.indexOf(best.scaling)]

  const fitting = step('fit', 'Fitting the process')
  const compressed: Compressed =
    best.method === 'random'
      ? {
          ...fitRandom(sample, analysis, sketch.projected.slice(0, best.dimension), order, partOf(fitting, '', 0, 0.7)),
          directions: random.slice(0, best.dimension),
        }
      : fitPrincipal({ sketch, trial: best, y: response.values, order }, analysis, partOf(fitting, '', 0, 0.7))
  const { encoding } = sketch.x
  const problem = problemOn(compressed.coordinates, response.values, analysis)
  const model = { problem, draws: compressed.draws }
  const source = { encoding, directions: compressed.directions, predictors: predictors.length }
  return {
    ...compressed,
    relevance: relevanceOf(model, source, order, partOf(fitting, '', 0.7, 0.75)),
    ...calibrated(model, compressed.errors, partOf(fitting, '', 0.75, 1)),
    distinctRows,
    y: response.values,
    encoding,
    trials,
    chosen: trials.indexOf(best),
    errorOfMean: errorOfMean(problem.y, splits),
    responseSd: problem.response.scale,
  }
}
