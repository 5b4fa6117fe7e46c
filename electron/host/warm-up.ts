import { buildSection, fitAnalysis, planSections } from '../../core/analysis/run'
import { parseAnalysis } from '../../core/analysis/schema'
import type { Table } from '../../core/data/table'
import { createRandom } from '../../core/numeric/random'
import type { Runtime } from '../../core/runtime'

const [ROWS, PREDICTORS] = [50, 14]
const PRIORS = ['zellner-siow', 'hyper-g', 'fixed', 'robust']

function madeUpTable(): Table {
  const random = createRandom(1)
  const shared = Float64Array.from({ length: ROWS }, () => random.normal())
  const columns = Array.from({ length: PREDICTORS + 1 }, (_, j) => ({
    kind: 'numeric' as const,
    name: `x${j}`,
    values: shared.map((value) => value + random.normal()),
  }))
  const sheetRows = Int32Array.from(shared, (_, row) => row + 2)
  return { source: { name: '', checksum: '' }, rowCount: ROWS, sheetRows, columns, preparation: [] }
}

/** Runs a few analyses and throws them away. The user's first ones then meet compiled code, and take half the time. */
export function warmUp(runtime: Runtime): void {
  const table = madeUpTable()
  for (const kind of PRIORS) {
    const analysis = parseAnalysis({ analysis: 'linear', response: 'x0', prior: { kind } })
    const finished = { table, analysis, fit: fitAnalysis(table, analysis, runtime) }
    for (const { id, onDemand } of planSections(finished, runtime)) if (!onDemand) buildSection(id, finished, runtime)
  }
}
