import type { Runtime } from '../../runtime'
import { CHAINS, type Sampler, type Visit } from './chains'
import type { Plan } from './plan'
import { inclusionOf, meanThetas, monitorsOf, verdictOn, type Estimate, type Monitor, type Verdict } from './summary'

export interface Checks {
  monitors: Monitor[]
  verdict: Verdict
  /** By input, under spike-and-slab. */
  inclusion?: Estimate[]
}

export interface Run {
  /** Of one chain, after its warm-up. */
  draws: number
  steps: number
  /** Chains that were moved during the warm-up. */
  restarted: number
  /** The run's length over its planned length. */
  extension: number
}

/** The θ of this many leading inputs are checked. */
const MONITORED_INPUTS = 8
/** A chain keeps fewer draws than twice this. */
const KEPT_DRAWS = 1500
/** Where it costs little, a run goes on until no inclusion probability has a larger Monte Carlo error. */
const WANTED_ERROR = 0.02

function check(chains: Visit[][], inputs: number): Checks {
  const inclusion = chains[0][0].globalScale === undefined ? inclusionOf(chains, inputs) : undefined
  const thetas = meanThetas(chains, inputs)
  const leading = [...thetas.keys()]
    .filter((j) => (inclusion ? inclusion[j].probability > 0.5 : thetas[j] > 0))
    .sort((a, b) => thetas[b] - thetas[a])
  const monitors = monitorsOf(chains, leading.slice(0, MONITORED_INPUTS))
  return { inclusion, monitors, verdict: verdictOn(monitors, inclusion) }
}

/** Runs the planned length, and doubles it while the chains have not settled and the plan allows. */
export function runChains(
  sampler: Sampler,
  { doublings }: Plan,
  inputs: number,
  runtime: Runtime,
): { chains: Visit[][]; checks: Checks; run: Run } {
  let chains = Array.from({ length: CHAINS }, (): Visit[] => [])
  let [drawn, thinning] = [0, 1]
  function sample(stage: string, rounds: number): Checks {
    for (let round = 0; round < rounds; round++) {
      runtime.progress(stage, round / rounds)
      const fresh = sampler.next()
      fresh.forEach((visits, c) => chains[c].push(...visits.filter((_, i) => (drawn + i) % thinning === 0)))
      drawn += fresh[0].length
      if (chains[0].length < 2 * KEPT_DRAWS) continue
      chains = chains.map((visits) => visits.filter((_, i) => i % 2 === 0))
      thinning *= 2
    }
    return check(chains, inputs)
  }

  let checks = sample('Sampling', sampler.rounds)
  let extension = 1
  for (let left = doublings; left > 0; left--, extension *= 2) {
    const isRough = left > 1 && checks.inclusion?.some(({ error }) => error > WANTED_ERROR)
    if (checks.verdict === 'agree' && !isRough) break
    checks = sample('Sampling for longer, to let the chains settle', extension * sampler.rounds)
  }
  const steps = Math.round(drawn * sampler.stepsPerDraw)
  return { chains, checks, run: { draws: chains[0].length, steps, restarted: sampler.restarted, extension } }
}
