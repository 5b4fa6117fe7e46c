import { expect, test } from 'vitest'
import { gpAnalysis } from '../../../core/gp/analysis'
import { withScalesInStep } from '../../../renderer/forms/gp/given'
import { kernelFigure } from '../../../renderer/forms/gp/kernel-figure'
import { remedyOf, suggestedRemedy } from '../../../renderer/forms/gp/remedies'
import { newAnalysis } from '../../../renderer/forms/new-analysis'

test('a new process on more predictors than an ordinary one takes starts with a remedy', () => {
  const on = (length) =>
    newAnalysis('gp', { ...newAnalysis('linear'), predictors: Array.from({ length }, (_, j) => `x${j}`) })
  expect([30, 600, 3000].map((count) => remedyOf(on(count)))).toEqual(['none', 'selection', 'compression'])
})

test('the kernel’s curves are as rough as its correlation says', () => {
  const steps = kernelFigure({ kind: 'exponential' }).layers.flatMap(({ y }) =>
    y.slice(1).map((value, i) => value - y[i]),
  )
  const meanSquare = steps.reduce((sum, step) => sum + step ** 2, 0) / steps.length
  expect(Math.abs(meanSquare / (2 * (1 - Math.exp(-5 / 160))) - 1)).toBeLessThan(0.2)
})

test('given length scales follow their predictors', () => {
  const analysis = gpAnalysis.parse({
    analysis: 'gp',
    hyperparameters: { lengthScales: [2, 3, 4], signalSd: 1, noiseSd: 1 },
  })
  const { hyperparameters } = withScalesInStep(analysis, ['a', 'b', '__proto__'], ['__proto__', 'new', 'a'])
  expect(hyperparameters.lengthScales).toEqual([4, 1, 2])
})

test('the table’s shape suggests a remedy', () => {
  expect([suggestedRemedy(442, 10), suggestedRemedy(100, 1000), suggestedRemedy(5000, 20_000)]).toEqual([
    'none',
    'selection',
    'compression',
  ])
})
