import { expect, it } from 'vitest'
import { analysisFile, marginalia } from '../../support/command-line'
import { writeProblem } from '../../support/simulate'

it.each([
  { n: 40, fields: {} },
  { n: 450, fields: { hyperparameters: 'maximum-likelihood' } },
  { n: 150, fields: { approximation: 'vecchia' } },
])('gives the same digits on one thread and three, at $n rows', ({ n, fields }) => {
  const { data, predict } = writeProblem('friedman', { n, p: 5, test: 200 })
  const file = analysisFile({ analysis: 'gp', response: 'y', data, predict, ...fields })
  const [one, three] = ['1', '3'].map((threads) => marginalia(['run', file, '--threads', threads]).stdout)
  expect(JSON.parse(one).predictions).toHaveLength(200)
  expect(three).toBe(one)
})
