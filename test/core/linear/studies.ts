import { createRandom } from '../../../core/numeric/random'
import { betaBinomial, centred, indicators, numericTerms, times } from './slow-average'
import { simulate } from './support'

const plain = (settings, fields = {}, change = (data) => data) => {
  const data = change(simulate(settings))
  return { data, fields, terms: numericTerms(data), weight: betaBinomial(1) }
}

/** A factor, a square, interactions and a group, with two of the terms always included under `alwaysPrior`. */
function designed(alwaysPrior?: string) {
  const { x1, x2, x3, x4, x5, x6, y } = simulate({ n: 48, p: 6, effects: [0.8, 0.3, 0, 0.3], seed: 5 })
  const random = createRandom(9)
  const f = x1.map(() => 'abc'[random.integer(3)])
  const w = x1.map(() => 0.5 + 4 * random.uniform())
  const [c1, c2, levels] = [centred(x1, w), centred(x2, w), indicators(f)]
  const role = alwaysPrior && { flat: 'flat', g: 'forced' }[alwaysPrior]
  const response = y.map((value, i) => value + levels[0][i] * (0.6 + 0.7 * c1[i]))
  return {
    data: { x1, x2, x3, x4, x5, x6, f, w, y: response },
    fields: {
      weights: 'w',
      groups: [{ name: 'pair', predictors: ['x3', 'x4'] }],
      polynomials: { x2: 2 },
      interactions: [
        ['x1', 'f'],
        ['x1', 'x2'],
      ],
      ...(alwaysPrior && { always: ['x2', 'x6'], alwaysPrior }),
    },
    terms: [
      { name: 'x1', columns: [x1] },
      { name: 'x2', columns: [x2], role },
      { name: 'pair', columns: [x3, x4] },
      { name: 'x5', columns: [x5] },
      { name: 'x6', columns: [x6], role },
      { name: 'f', columns: levels },
      { name: 'x2^2', columns: [times(c2, c2)], parents: ['x2'] },
      { name: 'x1:f', columns: levels.map((level) => times(c1, level)), parents: ['x1', 'f'] },
      { name: 'x1:x2', columns: [times(c1, c2)], parents: ['x1', 'x2'] },
    ],
    w,
    weight: betaBinomial(1),
  }
}

const weak = { n: 30, p: 8, effects: [0.5, 0, 0.4] }

/** Small studies, each with the analysis's fields and the same design written out by hand. */
export const studies = {
  'weak effects': plain(weak),
  'a cap on the size': {
    ...plain(weak, { maxSize: 2, modelPrior: { kind: 'uniform' } }),
    weight: (size) => +(size <= 2),
  },
  'a Bernoulli prior': {
    ...plain(weak, { modelPrior: { kind: 'bernoulli', probability: 0.2 } }),
    weight: (size) => 0.25 ** size,
  },
  'more terms than rows': { ...plain({ n: 7, p: 9, effects: [2], seed: 4 }), weight: betaBinomial(9) },
  'aliased and constant columns': plain({ n: 25, p: 5, effects: [1, 0.7] }, {}, (data) => ({
    ...data,
    x6: data.x1.map((value, i) => value + data.x2[i]),
    x7: data.x1.map((value) => 3 - 2 * value),
    x8: data.x1.map(() => 4),
  })),
  'a nearly perfect fit': plain({ n: 20, p: 6, effects: [1, 0, -2], noise: 1e-4 }),
  'a design with weights': designed(),
  'flat forced terms': designed('flat'),
  'forced terms under the g-prior': designed('g'),
}
