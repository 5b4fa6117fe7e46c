import { readFileSync } from 'node:fs'
import { takeSample } from '../../../core/analysis/take-sample'
import { readTable } from '../../../core/data/import/read'
import { linearAnalysis } from '../../../core/linear/analysis'
import { linearEngine } from '../../../core/linear/engine'
import { createRandom } from '../../../core/numeric/random'
import { inlineRuntime } from '../../../core/runtime'
import { sourceOf } from '../data/support'

export const loadTable = (path) => readTable(sourceOf(readFileSync(path), path), {}, inlineRuntime())

/** A table from arrays by name; an array of strings is a factor. */
export function tableOf(data) {
  const rowCount = Object.values(data)[0].length
  const columns = Object.entries(data).map(([name, cells]) => {
    if (typeof cells[0] === 'number') return { kind: 'numeric', name, values: Float64Array.from(cells) }
    const levels = [...new Set(cells)].sort()
    return { kind: 'categorical', name, levels, codes: Int32Array.from(cells, (cell) => levels.indexOf(cell)) }
  })
  const sheetRows = Int32Array.from({ length: rowCount }, (_, i) => i + 2)
  return { source: { name: 'test.csv', checksum: '' }, rowCount, sheetRows, columns, preparation: [] }
}

/** Correlated predictors x1, x2, … and a response y with the given effects. */
export function simulate({ n, p, effects = [], noise = 1, correlation = 0.4, seed = 1 }) {
  const random = createRandom(seed)
  const columns = []
  for (let j = 0; j < p; j++) {
    columns.push(Array.from({ length: n }, (_, i) => correlation * (columns[j - 1]?.[i] ?? 0) + random.normal()))
  }
  const y = Array.from({ length: n }, (_, i) =>
    effects.reduce((sum, b, j) => sum + b * columns[j][i], noise * random.normal()),
  )
  return { ...Object.fromEntries(columns.map((column, j) => [`x${j + 1}`, column])), y }
}

export function fitTable(table, fields = {}, runtime = inlineRuntime()) {
  const analysis = linearAnalysis.parse({ analysis: 'linear', response: 'y', ...fields })
  const sample = takeSample(table, analysis)
  return { table, sample, analysis, runtime, fit: linearEngine.fit(sample, analysis, runtime) }
}

export const resultOf = (table, fields, runtime) => linearEngine.result(fitTable(table, fields, runtime))
