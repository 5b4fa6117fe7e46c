import { clamp } from '../../numeric/arrays'
import { dot } from '../../numeric/dense'
import { maximise, type Peak } from '../../numeric/maximise'
import { createRandom } from '../../numeric/random'
import { LatestPer } from '../../remember'
import { defineTask, type Runtime } from '../../runtime'
import { logLikelihood, logLikelihoodDerivatives } from '../model/exact'
import { onRows, ownPlaces, shuffledRows, type Problem } from '../model/problem'
import { nullLogLikelihood } from '../model/regression'
import { neighbourSearch } from '../model/vecchia'
import { STREAMS } from '../streams'
import {
  boundsOf,
  DEFAULT_PRIOR,
  fillVector,
  hyperparametersAt,
  isDiffuse,
  logPrior,
  objectiveOf,
  type Layout,
  type Prior,
  type Slopes,
} from './parameters'
import { findLeftovers, startsFor } from './leftovers'
import { maximiseLikelihood } from './maximum-likelihood'
import { likelihoodSeconds } from './score'

// The likelihood can have many peaks. Widely spread starts are climbed on a small sample of the rows, and the peaks that
// survive are carried to larger samples. A prior steers the early climbs even when the last is to have none: it stops a
// weak input from being switched off for good before there are rows enough to see it.

/** A surface to climb: the log posterior, or without a prior the log-likelihood. */
export interface Surface {
  problem: Problem
  layout: Layout
  prior?: Prior
}

export type Mode = Peak<Slopes>

const STAGE = 'Finding the length scales'
const GROWTH = 2.5
const PATCH_ROWS = 120
/** A peak this far below the best, in log units, is dropped. */
const MARGIN = 8
const MAX_PEAKS = 3
/** A sample whose best log Bayes factor is below this may just be too small to show the signal. */
export const FAINT = 10
const MAX_RESTART_ROWS = 1300
/** Of maximum likelihood. Each takes about as long as so many likelihoods, and all together so many seconds. */
const RANDOM_STARTS = { most: 48, likelihoods: 100, seconds: 0.5 }
export const TOLERANCE = { rough: 0.1, posterior: 0.01, likelihood: 1e-3 }

/** The exact height, gradient and curvature. `report` is called before each. */
export const exactObjective = (
  { problem, layout, prior }: Surface,
  runtime: Runtime,
  report = (): void => runtime.progress(STAGE),
): ReturnType<typeof objectiveOf> =>
  objectiveOf(layout, prior, (at) => {
    report()
    return logLikelihoodDerivatives(problem, at, { curvature: true, runtime }) as Slopes | undefined
  })

export function climb(
  surface: Surface,
  start: Float64Array,
  tolerance: number,
  runtime: Runtime,
  report?: () => void,
): Mode | undefined {
  const { problem, layout, prior } = surface
  const objective = exactObjective(surface, runtime, report)
  const options = { tolerance, maxEvaluations: 80 }
  if (!prior && start.length > 2) return maximiseLikelihood(objective, start, problem.y.length, options)
  return maximise(objective, start, { ...boundsOf(layout), ...options })
}

const knownHeights = new LatestPer<number>()

const heightAt = ({ problem, layout, prior }: Surface, x: Float64Array, runtime?: Runtime): number =>
  knownHeights.get(x, [problem, layout], () => logLikelihood(problem, hyperparametersAt(layout, x), runtime)) +
  (prior ? logPrior(prior, x) : 0)

export function highestFirst(
  surface: Surface,
  starts: Float64Array[],
  runtime?: Runtime,
  report?: () => void,
): { x: Float64Array; height: number }[] {
  const measured = starts.map((x) => {
    report?.()
    return { x, height: heightAt(surface, x, runtime) }
  })
  return measured.sort((a, b) => b.height - a.height)
}

function isNear(mode: Mode, x: Float64Array): boolean {
  const gap = x.map((value, k) => value - mode.x[k])
  return (
    dot(
      gap,
      mode.curvature.map((row) => dot(row, gap)),
    ) < 2
  )
}

/** The best peaks that differ, highest first. */
function distinct(modes: (Mode | undefined)[]): Mode[] {
  const sorted = modes.filter((mode) => mode !== undefined).sort((a, b) => b.value - a.value)
  const kept: Mode[] = []
  for (const mode of sorted) {
    if (mode.value > sorted[0].value - MARGIN && !kept.some((other) => isNear(other, mode.x))) kept.push(mode)
  }
  return kept.slice(0, MAX_PEAKS)
}

/** Starts from smooth to wiggly, and the best few of many guesses in which only some inputs matter. */
function spreadStarts(surface: Surface, seed: number): Float64Array[] {
  const { layout } = surface
  const d = layout.inputs.length
  const ladder = [
    [0.2, 4],
    [1, 2],
    [4, 1],
    ...(d <= 3
      ? [
          [15, 2],
          [60, 3],
        ]
      : []),
  ].map(([theta, logG]) => fillVector(layout, logG, () => Math.log(theta / Math.sqrt(d))))
  if (layout.shared || d === 1) return ladder
  const random = createRandom(seed, STREAMS.guesses)
  const off = Math.log(0.05 / Math.sqrt(d))
  const singles = layout.inputs.flatMap((_, j) =>
    [0, 2].map((on) => fillVector(layout, 0, (k) => (k === j ? on : off))),
  )
  const mixed = Array.from({ length: 24 }, () =>
    fillVector(layout, 1, () => (random.uniform() < 2 / (d + 1) ? 0.7 * random.normal() + 0.5 : off)),
  )
  const guesses = highestFirst(surface, [...singles, ...mixed])
  return [...ladder, ...guesses.slice(0, 3).map(({ x }) => x)]
}

const climbTask = defineTask(
  'gp-climb',
  ({ surface, starts }: { surface: Surface; starts: Float64Array[] }, runtime) =>
    (index) =>
      climb(surface, starts[index], TOLERANCE.rough, runtime),
)

const explore = (surface: Surface, starts: Float64Array[], runtime: Runtime): Mode[] =>
  distinct(runtime.map(climbTask, { surface, starts }, starts.length, 'Trying several starting points'))

/** Where the rows say little, the likelihood has many peaks that a prior would smooth away, and only trying finds them. */
function randomStarts({ problem, layout }: Surface, seed: number): Float64Array[] {
  const random = createRandom(seed, STREAMS.restarts)
  const d = layout.inputs.length
  const each = RANDOM_STARTS.likelihoods * likelihoodSeconds(problem.y.length, d)
  // Only few inputs can all have short length scales and still leave any rows correlated.
  const highest = Math.log(problem.y.length) / d
  return Array.from({ length: Math.min(RANDOM_STARTS.seconds / each, RANDOM_STARTS.most) }, () => {
    const centre = highest - (highest + 2.5) * random.uniform()
    return fillVector(layout, 7 * random.uniform() - 1, () => centre + random.normal())
  })
}

/**
 * A random sample misses whatever is finer than its own spacing, such as the seasons in a long series. So this climbs on
 * one patch of neighbouring rows, from a length scale that is short for the patch.
 */
export function patchStart(surface: Surface, near: Float64Array, anchor: number, runtime: Runtime): Float64Array[] {
  const { problem, layout } = surface
  const at = hyperparametersAt(layout, near)
  if (problem.y.length < 2 * PATCH_ROWS) return []
  const rows = neighbourSearch(problem, at)(ownPlaces(problem), anchor, PATCH_ROWS)
  const patch = onRows(problem, rows)
  const squaredRadius = at.inputs.reduce((sum, j, k) => {
    const { values, scale, levels } = patch.inputs[j]
    const spread = values.reduce((total, value) => total + ((value - values[0]) / scale) ** 2, 0) / values.length
    return levels ? sum : sum + at.theta[k] ** 2 * spread
  }, 0)
  if (!(squaredRadius > 0) || patch.trend.length > PATCH_ROWS / 2) return []
  const start = near.map((value, k) => (k === 0 ? 3 : value + Math.log(6 / Math.sqrt(squaredRadius))))
  const mode = climb({ problem: patch, layout, prior: DEFAULT_PRIOR }, start, TOLERANCE.rough, runtime)
  return mode ? [mode.x] : []
}

/** Climbs from the highest start, and from any other that might yet overtake it. */
function refine(
  surface: Surface,
  starts: Float64Array[],
  tolerance: number,
  runtime: Runtime,
  report: () => void,
): Mode[] {
  const ranked =
    starts.length > 1 ? highestFirst(surface, starts, runtime, report) : starts.map((x) => ({ x, height: 0 }))
  const modes: Mode[] = []
  let reach = MARGIN
  for (const { x, height } of ranked) {
    if (modes.some((mode) => height + reach < mode.value || isNear(mode, x))) continue
    const mode = climb(surface, x, tolerance, runtime, report)
    if (!mode) continue
    modes.push(mode)
    reach = Math.max(reach, mode.value - height)
  }
  return distinct(modes)
}

/** Climbs towards whatever the best peak leaves in its residuals, for as long as that finds a higher one. */
function escape(surface: Surface, modes: Mode[], tolerance: number, runtime: Runtime, report: () => void): Mode[] {
  const [leftover] = findLeftovers(surface, modes[0].residuals!)
  if (!leftover) return modes
  const [highest] = highestFirst(surface, startsFor(leftover, modes[0].x), runtime, report)
  const found = climb(surface, highest.x, tolerance, runtime, report)
  const all = distinct([...modes, found])
  return all[0].value > modes[0].value + MARGIN ? escape(surface, all, tolerance, runtime, report) : all
}

/** The way from the posterior's peak to the likelihood's is long, and far cheaper to go on a sample of the rows. */
function withoutPrior(surface: Surface, sample: Problem, start: Float64Array, runtime: Runtime): Float64Array {
  const moved = climb({ ...surface, problem: sample }, start, TOLERANCE.rough, runtime)?.x
  return moved && heightAt(surface, moved, runtime) > heightAt(surface, start, runtime) ? moved : start
}

export const isFaint = ({ problem, prior }: Surface, { x, value }: Mode): boolean =>
  value - (prior ? logPrior(prior, x) : 0) - nullLogLikelihood(problem) < FAINT

function sampleSizes(rows: number, { inputs, shared }: Layout): number[] {
  const least = shared ? 120 : clamp(12 * inputs.length, 120, 400)
  const sizes = [rows]
  while (sizes[0] / GROWTH >= least) sizes.unshift(Math.round(sizes[0] / GROWTH))
  if (sizes.length > 1 && sizes[0] > 1.5 * least) sizes.unshift(least)
  return sizes
}

/** The highest peaks of the surface, best first. There is always one. */
export function findPeaks(surface: Surface, seed: number, runtime: Runtime): Mode[] {
  const { problem, layout, prior } = surface
  const order = shuffledRows(problem, seed)
  const sizes = sampleSizes(order.length, layout)
  let starts: Float64Array[] = []
  let faint = true
  let modes: Mode[] = []
  for (const size of sizes) {
    const last = size === order.length
    const rows = last ? problem : onRows(problem, order.subarray(0, size))
    const steered = { problem: rows, layout, prior: prior ?? DEFAULT_PRIOR }
    // Each sample takes about as long as its rows cubed, and a climb some eight steps.
    let steps = 0
    const report = (): void => runtime.progress(STAGE, (size / order.length) ** 3 * (1 - 0.93 * 0.8 ** steps++))
    const explored = faint && size <= MAX_RESTART_ROWS ? explore(steered, spreadStarts(steered, seed), runtime) : []
    starts.push(...explored.map(({ x }) => x))
    if (last && sizes.length > 1) starts.push(...patchStart(steered, starts[0], order[0], runtime))
    const tolerance = !last ? TOLERANCE.rough : prior ? TOLERANCE.posterior : TOLERANCE.likelihood
    modes = !last && size === sizes[0] ? explored : refine(last ? surface : steered, starts, tolerance, runtime, report)
    if (modes.length === 0) throw new Error('No start gave a finite likelihood')
    modes = escape(last ? surface : steered, modes, tolerance, runtime, report)
    starts = modes.map(({ x }) => x)
    if (!prior && size === sizes.at(-2)) starts[0] = withoutPrior(surface, rows, starts[0], runtime)
    faint = isFaint(last ? surface : steered, modes[0])
  }
  if (prior || !(faint || isDiffuse(order.length, modes[0].x.length))) return modes
  const [rival] = explore(surface, randomStarts(surface, seed), runtime)
  return distinct([...modes, rival && climb(surface, rival.x, TOLERANCE.likelihood, runtime)])
}
