import { expect, test } from 'vitest'
import { parseAnalysis } from '../../../core/analysis/schema'

test.each([
  ['linear', 'prior', { scale: 0.5 }, { kind: 'zellner-siow', scale: 0.5 }],
  ['linear', 'modelPrior', { b: 4 }, { kind: 'beta-binomial', a: 1, b: 4 }],
  ['gp', 'kernel', { nu: 1.5 }, { kind: 'matern', nu: 1.5 }],
  ['gp', 'selection', {}, { kind: 'none' }],
  ['gp', 'compression', {}, { kind: 'none' }],
])('in a %s analysis, %s without a kind is of the default kind', (analysis, field, given, expected) => {
  expect(parseAnalysis({ analysis, [field]: given }, 'The analysis')).toMatchObject({ [field]: expected })
})
