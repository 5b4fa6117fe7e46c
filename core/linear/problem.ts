import type { Sample } from '../analysis/sample'
import { BoundedCache } from '../remember'
import { evidenceOf, nullDf, summariseEvidence, type SettledLaw } from './evidence/evidence'
import { EvidenceTable } from './evidence/table'
import { gLawOf, type GPrior, type PriorSetting } from './priors/g-priors'
import type { Reduction } from './reduction'
import { modelColumns, type Space } from './space'

/** A search's input, as plain data. */
export interface Problem {
  sample: Sample
  reduction: Reduction
  space: Space
  /** Never one that is still to be tuned. */
  prior: GPrior
}

type Setting = Omit<Problem, 'sample'>

export const priorSetting = ({ reduction, space }: Omit<Setting, 'prior'>): PriorSetting => ({
  rows: reduction.rows,
  columns: modelColumns(space, space.free).length,
})

export function settledLaw(problem: Setting): SettledLaw {
  const law = gLawOf(problem.prior, priorSetting(problem))
  if (law.type === 'tuned') throw new Error('g must be tuned before the models are weighed')
  return law
}

const KEPT_TABLES = 8
const tables = new BoundedCache<string, EvidenceTable>(KEPT_TABLES)

/** log BF, E[u] and E[u²]. Tables are kept, as each round of sampling and most changes of setting ask for the same. */
export function evidenceTable(problem: Setting): EvidenceTable {
  const degrees = { rows: problem.reduction.rows, flatColumns: problem.reduction.flatColumns }
  const { maxColumns } = problem.space
  const key = JSON.stringify([problem.prior, priorSetting(problem), degrees, maxColumns])
  return tables.get(key, () => {
    const law = settledLaw(problem)
    const channels = (k: number, r: number): [number, number, number] =>
      summariseEvidence(evidenceOf(law, degrees, k, r))
    return new EvidenceTable(channels, nullDf(degrees), maxColumns)
  })
}
