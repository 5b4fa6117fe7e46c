import { expect, test } from 'vitest'
import { parseAnalysis } from '../../../core/analysis/schema'
import { gLawOf, gPriors } from '../../../core/linear/priors/g-priors'
import { modelPriors } from '../../../core/linear/priors/model-priors'
import { gPriorFigure, modelPriorFigure } from '../../../renderer/forms/linear/prior-figures'

const withDefaults = (fields) => parseAnalysis({ analysis: 'linear', ...fields })

test.each(Object.keys(gPriors))('%s has a plot, and a density’s area is its probability', (kind) => {
  for (const rows of [13, 1e6]) {
    const law = gLawOf(withDefaults({ prior: { kind } }).prior, { rows, columns: 15 })
    const { x, y } = gPriorFigure(law, rows).layers.find(({ mark }) => mark === 'line')
    expect([...x, ...y].every(Number.isFinite)).toBe(true)
    if (law.type !== 'density') continue
    const area = y.reduce((sum, height) => sum + height * Math.log(x[1] / x[0]), 0)
    expect(Math.abs(area - 1)).toBeLessThan(0.08)
  }
})

test.each(Object.keys(modelPriors))('%s has a plot whose size does not grow with the terms', (kind) => {
  const { modelPrior } = withDefaults({ modelPrior: { kind } })
  const [{ values }] = modelPriorFigure(modelPrior, 15, 4).layers
  expect(values.slice(0, 5).reduce((a, b) => a + b)).toBeCloseTo(1, 10)
  expect(JSON.stringify(modelPriorFigure(modelPrior, 20_000)).length).toBeLessThan(10_000)
})
