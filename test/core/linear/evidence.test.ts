import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { evidenceOf, logBayesFactorAt, slopesInLogG, summariseEvidence } from '../../../core/linear/evidence/evidence'
import { EvidenceTable } from '../../../core/linear/evidence/table'
import { gLawOf, gPriors } from '../../../core/linear/priors/g-priors'
import { createRandom } from '../../../core/numeric/random'
import { linearAnalysis } from '../../../core/linear/analysis'

test('Bayes factors and shrinkage match 30-digit quadrature, out to extreme n and R²', () => {
  const lines = readFileSync('test/fixtures/bayes-factors.csv', 'utf8').trim().split('\n').slice(1)
  expect(lines).toHaveLength(315)
  for (const line of lines) {
    const [kind, ...cells] = line.split(',')
    const [parameter, rows, k, r, logBayesFactor, meanS, meanS2] = cells.map(Number)
    const law = gLawOf({ kind, a: parameter, scale: parameter }, { rows, columns: k })
    const [log, u, u2] = summariseEvidence(evidenceOf(law, { rows, flatColumns: 0 }, k, r))
    expect(Math.abs(log - logBayesFactor), line).toBeLessThan(1e-8 + 1e-11 * Math.abs(logBayesFactor))
    expect(Math.abs(1 - u - meanS), line).toBeLessThan(1e-8)
    expect(Math.abs(1 - 2 * u + u2 - meanS2), line).toBeLessThan(1e-8)
  }
})

test.each([
  [{ kind: 'zellner-siow', scale: 1e-4 }, 30, 2, 0.35],
  [{ kind: 'zellner-siow', scale: 1e-5 }, 200, 6, 0.5],
  [{ kind: 'zellner-siow', scale: 500 }, 30, 2, 0.35],
  [{ kind: 'hyper-g', a: 2.001 }, 20, 1, 0.9],
  [{ kind: 'hyper-g', a: 80 }, 100, 3, 0.05],
  [{ kind: 'hyper-g/n', a: 400 }, 100, 3, 1e-4],
])('an unusual prior %o integrates as a very fine grid does', (prior, rows, k, r) => {
  const law = gLawOf(prior, { rows, columns: k })
  let sum = 0
  for (let t = -60; t < 120; t += 1 / 64) {
    sum += Math.exp(logBayesFactorAt(Math.exp(t), rows - 1, k, r) + law.logDensity(Math.exp(t), k) + t) / 64
  }
  expect(evidenceOf(law, { rows, flatColumns: 0 }, k, r).logBayesFactor).toBeCloseTo(Math.log(sum), 8)
})

const settled = Object.keys(gPriors)
  .map((kind) => linearAnalysis.parse({ analysis: 'linear', prior: { kind } }).prior)
  .filter((prior) => gLawOf(prior, { rows: 9, columns: 2 }).type !== 'tuned')

test.each(settled)('the table agrees with direct evaluation under $kind', (prior) => {
  const random = createRandom(3)
  for (const rows of [6, 47, 500, 1e6]) {
    const [law, degrees] = [gLawOf(prior, { rows, columns: 40 }), { rows, flatColumns: 0 }]
    const direct = (k, r) => summariseEvidence(evidenceOf(law, degrees, k, r))
    const maxColumns = Math.min(rows - 2, 45)
    const table = new EvidenceTable(direct, rows - 1, maxColumns)
    for (let draw = 0; draw < 40; draw++) {
      const [k, r] = [1 + random.integer(maxColumns), 1 / (1 + Math.exp(8 * random.normal() - 2))]
      if (r < 1e-16) continue
      const expected = direct(k, r)
      expect(Math.abs(table.logWeight(k, r) - expected[0])).toBeLessThan(2e-9 + 1e-13 * Math.abs(expected[0]))
      expect(table.at(k, table.statistic(k, r), 1)).toBeCloseTo(expected[1], 8)
    }
  }
})

test('the slopes in log g match finite differences', () => {
  const at = (t) => logBayesFactorAt(Math.exp(t), 40, 3, 0.3)
  const [first, second] = slopesInLogG(Math.exp(2), 40, 3, 0.3)
  expect(first).toBeCloseTo((at(2.0001) - at(1.9999)) / 2e-4, 6)
  expect(second).toBeCloseTo((at(2.001) - 2 * at(2) + at(1.999)) / 1e-6, 4)
})
