import { expect, test } from 'vitest'
import { buildSection, planSections } from '../../../core/analysis/run'
import { InputError } from '../../../core/errors'
import { linearEngine } from '../../../core/linear/engine'
import { gPriors } from '../../../core/linear/priors/g-priors'
import { modelPriors } from '../../../core/linear/priors/model-priors'
import { createRandom } from '../../../core/numeric/random'
import { fitTable, simulate, tableOf } from './support'

/** An awkward table, with any combination of options. */
function randomStudy(seed: number) {
  const random = createRandom(seed)
  const pick = (...options) => options[random.integer(options.length)]
  const maybe = (fields) => (random.uniform() < 0.3 ? fields : {})
  const [n, p] = [pick(3, 4, 5, 8, 12, 30, 200), pick(2, 3, 6, 9)]
  const effects = pick([], [1, 0.3], [100, 0.01])
  const data = simulate({ n, p, effects, noise: pick(1, 1e-4), correlation: pick(0, 0.9, 30), seed })
  const levels = pick(1, 2, 3, 7)
  const awkward = {
    f: data.y.map(() => `level ${random.integer(levels)}`),
    ...maybe({ copy: data.x1.map((value) => 1e9 + value) }),
    ...maybe({ constant: data.y.map(() => 1) }),
    ...maybe({ rare: data.y.map((_, i) => +(i === 1)) }),
  }
  const weights = maybe({ w: data.y.map(() => Math.exp(3 * random.normal())) })
  const kind = pick(...Object.keys(gPriors))
  const fields = {
    prior: { kind, ...(kind === 'fixed' && { g: pick(1e-6, 'n', 'p^2', 1e30) }) },
    modelPrior: { kind: pick(...Object.keys(modelPriors)) },
    search: pick('auto', 'auto', 'sampled'),
    targetError: 0.05,
    ...('w' in weights && { weights: 'w' }),
    ...maybe({ interactions: [pick(['x1', 'f'], ['x1', 'x2'], ['x1', 'x2', 'f'])] }),
    ...maybe({ polynomials: { x2: pick(2, 6) } }),
    ...maybe({ always: [pick('x1', 'f')], alwaysPrior: pick('flat', 'g') }),
    ...maybe({ maxSize: pick(0, 1, 3) }),
    ...(random.uniform() < 0.1 && { priorMean: { x1: 1 } }),
  }
  return { table: tableOf({ ...data, ...awkward, ...weights }), fields }
}

const STUDIES = 80

test.each(Array.from({ length: STUDIES }, (_, seed) => seed))(
  'study %i is refused plainly or gives sound numbers',
  (seed) => {
    const { table, fields } = randomStudy(seed)
    const label = `${table.rowCount} rows, ${table.columns.length} columns, ${JSON.stringify(fields)}`
    let fitted
    try {
      fitted = fitTable(table, fields)
    } catch (error) {
      return expect(error, label).toBeInstanceOf(InputError)
    }
    const { models, terms, coefficients, search } = linearEngine.result(fitted)
    for (const probability of terms.flatMap((term) => [term.inclusion, term.priorInclusion])) {
      expect(probability >= 0 && probability <= 1, label).toBe(true)
    }
    for (const { logBayesFactor } of models) expect(Number.isFinite(logBayesFactor), label).toBe(true)
    if (search.method === 'exact' && search.models <= models.length) {
      expect(
        models.reduce((sum, { probability }) => sum + probability, 0),
        label,
      ).toBeCloseTo(1, 3)
    }
    for (const { mean, sd, lower, upper } of coefficients) {
      expect([mean, lower, upper].every(Number.isFinite) && sd >= 0 && lower <= upper, label).toBe(true)
    }
    for (const { id, onDemand } of planSections(fitted, fitted.runtime)) {
      if (onDemand) continue
      const section = buildSection(id, fitted, fitted.runtime)
      expect(`${id}: ${section.error}`, label).not.toMatch(/could not finish|NaN/)
    }
  },
)
