import { describe, expect, test } from 'vitest'
import { mean } from '../../../support/arithmetic'
import { keepRows } from '../sections/read'
import { fitTable, simulate, tableOf } from '../support'

const ROWS = [50, 1000, 20_000]
const SEEDS = [1, 2, 3, 4, 5, 6]

/** For each number of rows, the tables of the first so many, one for each seed. */
function accumulating(effects) {
  const studies = SEEDS.map((seed) => simulate({ n: ROWS.at(-1), p: 3, effects, seed }))
  return ROWS.map((n) => studies.map((data) => tableOf(keepRows(data, (i) => i < n))))
}

function probabilityOfTruth(table, kind, truth) {
  const { ranking } = fitTable(table, { prior: { kind } }).fit
  return Math.exp(ranking.find(({ model }) => String(model) === String(truth)).logPosterior)
}

const [signal, noise] = [accumulating([0.4, -0.3]), accumulating([])]

describe.each(['zellner-siow', 'hyper-g/n'])('Under %s the true model’s probability goes to 1', (kind) => {
  test.each([
    ['has two predictors', signal, [0, 1]],
    ['is the null', noise, []],
  ])('when it %s', (_, stages, truth) => {
    const [few, more, many] = stages.map((tables) =>
      mean(tables.map((table) => probabilityOfTruth(table, kind, truth))),
    )
    expect(more).toBeGreaterThan(few)
    expect(many).toBeGreaterThan(more)
    expect(many).toBeGreaterThan(0.93)
  })
})

test('Under local empirical Bayes a true null model never rises above its prior probability', () => {
  for (const table of noise.flat()) expect(probabilityOfTruth(table, 'empirical-local', [])).toBeLessThan(0.25 + 1e-9)
})
