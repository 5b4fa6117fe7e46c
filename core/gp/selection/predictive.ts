import type { Runtime } from '../../runtime'
import { collapseAt } from '../model/exact'
import { summariseRows } from '../model/low-rank'
import type { Draw } from '../model/model'
import { onSomeRows, type Problem } from '../model/problem'
import { EXACT_ROWS } from '../options'
import { approximate, type Approximation } from '../process/approximate'
import type { Visit } from './chains'

const NOISE_ROWS = 1500

/** `count` draws of equal weight, spread evenly over the chains and their length. */
export function spreadDraws(chains: Visit[][], count: number): Draw[] {
  const visits = chains.flat()
  const length = Math.min(count, visits.length)
  return Array.from({ length }, (_, k) => {
    const { inputs, theta, g } = visits[Math.floor(((k + 0.5) * visits.length) / length)]
    return { inputs, theta, g, weight: 1 / length }
  })
}

/** Readies draws to predict from all the rows. Past the exact limit, held-out rows choose one approximation for all. */
export function readyToPredict(
  problem: Problem,
  draws: Draw[],
  seed: number,
  runtime: Runtime,
): { draws: Draw[]; approximation?: Approximation } {
  if (problem.y.length <= EXACT_ROWS) return { draws }
  const some = onSomeRows(problem, NOISE_ROWS, seed)
  function noiseVarianceOf(draw: Draw): number | undefined {
    const collapsed = collapseAt(some, draw, runtime)
    return collapsed && collapsed.squares / collapsed.df
  }
  const richest = draws.reduce((most, draw) => (draw.inputs.length > most.inputs.length ? draw : most))
  const { draw: chosen, approximation } = approximate(
    { problem, layout: { inputs: richest.inputs, shared: false } },
    {
      kinds: richest.inputs.length > 0 ? ['inducing-points', 'vecchia'] : ['inducing-points'],
      given: { at: { ...richest, noiseVariance: noiseVarianceOf(richest) } },
      seed,
    },
    runtime,
  )
  const { lowRank, neighbours, calibration } = chosen
  const ready = (draw: Draw): Draw =>
    lowRank
      ? { ...draw, lowRank: draw === richest ? lowRank : summariseRows(problem, draw, lowRank.inducing, runtime) }
      : { ...draw, neighbours, noiseVariance: noiseVarianceOf(draw) }
  return { draws: draws.map((draw) => ({ ...ready(draw), calibration })), approximation }
}
