import type { Random } from '../../../numeric/random'
import type { Hyperparameters } from '../../model/hyperparameters'
import type { Visit } from '../chains'
import { propose } from './moves'
import type { Proposal } from './proposal'
import { logPriorOf, type Likelihood } from './target'

export interface Run {
  proposal: Proposal
  draws: number
  stepsPerDraw: number
}

/** Reversible-jump Metropolis-Hastings (Green 1995). Any one proposal leaves the posterior unchanged. */
export function runChain(
  start: Hyperparameters,
  likelihood: Likelihood,
  { proposal, draws, stepsPerDraw }: Run,
  random: Random,
): Visit[] {
  let here: Visit = { ...start, logLikelihood: likelihood(start) }
  let logPrior = logPriorOf(here, proposal.count)
  return Array.from({ length: draws }, () => {
    for (let step = 0; step < stepsPerDraw; step++) {
      const candidate = propose(here, proposal, random)
      if (!candidate) continue
      const priorThere = logPriorOf(candidate.to, proposal.count)
      if (!(priorThere > -Infinity)) continue
      const logLikelihood = likelihood(candidate.to)
      const gain = logLikelihood + priorThere - here.logLikelihood - logPrior + candidate.logRatio
      if (!(Math.log(random.uniform()) < gain)) continue
      here = { ...candidate.to, logLikelihood }
      logPrior = priorThere
    }
    return here
  })
}
