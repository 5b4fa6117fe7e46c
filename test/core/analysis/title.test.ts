import { expect, test } from 'vitest'
import { distinctTitles } from '../../../core/analysis/title'
import { analysisOf } from './support'

test('titles tell selection from compression, and number only namesakes', () => {
  const entries = [
    {},
    { selection: { kind: 'horseshoe' } },
    { compression: { kind: 'auto' } },
    {},
    { title: ' Mine ' },
  ].map((fields, id) => ({ id: String(id), analysis: analysisOf({ analysis: 'gp', ...fields }) }))
  expect([...distinctTitles(entries).values()]).toEqual([
    'Gaussian process of y',
    'Gaussian process of y, with selection',
    'Gaussian process of y, with compression',
    'Gaussian process of y (2)',
    'Mine',
  ])
})
