import { cholesky, dot, fromRows, row, scoped, solveRows, solveRowsTransposed } from './dense'

export interface Evaluation {
  value: number
  gradient: Float64Array
  /** A positive semi-definite stand-in for minus the Hessian. With one, far fewer steps are needed. */
  curvature?: Float64Array[]
}

export interface MaximiseOptions {
  lower?: ArrayLike<number>
  upper?: ArrayLike<number>
  /** Stops when the next step promises less than this gain in value. */
  tolerance?: number
  maxEvaluations?: number
}

export type Peak<Result extends Evaluation = Evaluation> = Result & { x: Float64Array; converged: boolean }

/** The coordinates are taken to be logs, or on some such scale, so that this is a long way. */
const LONGEST_STEP = 2
/** Old steps mislead when each point brings its own curvature, so fewer are kept. */
const MEMORY = { plain: 12, withCurvature: 2 }

interface Secant {
  step: Float64Array
  /** The fall in the gradient over the step. */
  fall: Float64Array
}

const plus = (a: Float64Array, scale: number, b: Float64Array): Float64Array =>
  a.map((value, i) => value + scale * b[i])

/** Solves against the curvature, damped so that a flat coordinate moves by no more than about the longest step. */
function newtonStep(
  { curvature, gradient }: Required<Evaluation>,
  free: boolean[],
  vector: Float64Array,
): Float64Array {
  return scoped(() => {
    const damped = (value: number, i: number): number =>
      value * (1 + 1e-9) + Math.abs(gradient[i]) / LONGEST_STEP + 1e-12
    const l = fromRows(
      curvature.map((values, i) =>
        values.map((value, j) => (i === j ? damped(value, i) : free[i] && free[j] ? value : 0)),
      ),
    )
    if (!cholesky(l)) return vector.map((value, i) => value / damped(Math.abs(curvature[i][i]), i))
    return row(solveRowsTransposed(l, solveRows(l, fromRows([vector]))), 0).slice()
  })
}

/** The two-loop recursion (Nocedal and Wright 2006, algorithm 7.4), over the coordinates that no bound holds. */
function ascent({ value, gradient, curvature }: Evaluation, free: boolean[], history: Secant[]): Float64Array {
  const masked = (vector: Float64Array): Float64Array => vector.map((entry, i) => (free[i] ? entry : 0))
  const secants = history
    .map(({ step, fall }) => ({ step: masked(step), fall: masked(fall) }))
    .filter(({ step, fall }) => dot(step, fall) > 1e-10 * Math.sqrt(dot(step, step) * dot(fall, fall)))
  let direction = masked(gradient)
  const alphas = secants.toReversed().map(({ step, fall }) => {
    const alpha = dot(step, direction) / dot(step, fall)
    direction = plus(direction, -alpha, fall)
    return alpha
  })
  const last = secants.at(-1)
  const scale = last
    ? dot(last.step, last.fall) / dot(last.fall, last.fall)
    : 1 / (Math.sqrt(dot(direction, direction)) || 1)
  direction = curvature
    ? newtonStep({ value, gradient, curvature }, free, direction)
    : direction.map((entry) => entry * scale)
  for (const { step, fall } of secants)
    direction = plus(direction, alphas.pop()! - dot(fall, direction) / dot(step, fall), step)
  return direction
}

/**
 * L-BFGS within bounds. The objective returns undefined where it cannot be computed, and so does this if that is the
 * start.
 */
export function maximise<Result extends Evaluation>(
  objective: (x: Float64Array) => Result | undefined,
  start: ArrayLike<number>,
  { lower, upper, tolerance = 1e-6, maxEvaluations = 200 }: MaximiseOptions = {},
): Peak<Result> | undefined {
  const clamp = (value: number, i: number): number =>
    Math.min(Math.max(value, lower?.[i] ?? -Infinity), upper?.[i] ?? Infinity)
  let x: Float64Array = Float64Array.from(start, clamp)
  const first = objective(x)
  if (!first || !Number.isFinite(first.value)) return undefined
  let here = first
  let history: Secant[] = []
  let evaluations = 1

  /** Backtracks until the gain is a fair part of what the slope promised. */
  function search(direction: Float64Array): { next: Float64Array; there: Result } | undefined {
    let length = Math.min(
      1,
      (1.5 * LONGEST_STEP) / direction.reduce((most, entry) => Math.max(most, Math.abs(entry)), 0),
    )
    const slope = dot(here.gradient, direction)
    for (let tries = 0; tries < 8 && evaluations < maxEvaluations && length * slope > tolerance / 10; tries++) {
      const next = plus(x, length, direction).map(clamp)
      const there = objective(next)
      evaluations++
      const gain = (there?.value ?? -Infinity) - here.value
      if (there && gain > 1e-4 * Math.max(dot(here.gradient, plus(next, -1, x)), 0)) return { next, there }
      length *= Math.min(Math.max((length * slope) / (2 * (length * slope - gain)) || 0, 0.1), 0.5)
    }
  }

  while (evaluations < maxEvaluations) {
    const free = Array.from(
      x,
      (value, i) => clamp(value + Math.sign(here.gradient[i]) * 1e-9, i) !== value || here.gradient[i] === 0,
    )
    const direction = ascent(here, free, history)
    if (!(dot(here.gradient, direction) / 2 > tolerance)) return { ...here, x, converged: true }
    const moved = search(direction)
    // If not even the plain direction gains, what is left is the objective's own rounding.
    if (!moved && history.length === 0) return { ...here, x, converged: evaluations < maxEvaluations }
    if (!moved) {
      history = []
      continue
    }
    history.push({ step: plus(moved.next, -1, x), fall: plus(here.gradient, -1, moved.there.gradient) })
    history = history.slice(-(here.curvature ? MEMORY.withCurvature : MEMORY.plain))
    x = moved.next
    here = moved.there
  }
  return { ...here, x, converged: false }
}
