import type { z } from 'zod'
import type { analysisSchema } from '../../core/analysis/schema'
import type { Example } from '../api'

/** Each is the file examples/ID.csv with the analyses that it opens with. */
export const examples: (Example & { analyses: z.input<typeof analysisSchema>[] })[] = [
  {
    id: 'uscrime',
    title: 'US crime',
    description: 'Which of fifteen social and economic measures explain the crime rates of 47 states in 1960?',
    shape: 'Linear · 47 rows, 15 predictors',
    analyses: [{ analysis: 'linear', response: 'y', title: 'What explains the crime rate' }],
  },
  {
    id: 'hald',
    title: 'Hald cement',
    description: 'Heat from setting cement and four ingredients that nearly sum to a constant, so several models fit.',
    shape: 'Linear · 13 rows, 4 predictors',
    analyses: [{ analysis: 'linear', response: 'y', title: 'Heat by ingredient' }],
  },
  {
    id: 'diabetes',
    title: 'Diabetes',
    description: 'Which of ten baseline measurements predict how far the disease has progressed a year later?',
    shape: 'Linear · 442 rows, 10 predictors',
    analyses: [{ analysis: 'linear', response: 'y', title: 'Progression after a year' }],
  },
  {
    id: 'growth',
    title: 'Economic growth',
    description:
      'Which of 41 candidates explain why some countries grew faster? Too many models to list, so they are sampled.',
    shape: 'Linear · 72 rows, 41 predictors',
    analyses: [
      {
        analysis: 'linear',
        response: 'y',
        title: 'What explains growth',
        prior: { kind: 'fixed', g: 'p^2' },
        modelPrior: { kind: 'uniform' },
      },
    ],
  },
  {
    id: 'motorcycle',
    title: 'Motorcycle crash',
    description: 'Head acceleration through a simulated crash: a curve that no straight line can follow.',
    shape: 'Gaussian process · 133 rows, 1 predictor',
    analyses: [
      { analysis: 'gp', response: 'accel', title: 'Acceleration over time' },
      { analysis: 'linear', response: 'accel', title: 'A straight line, for comparison' },
    ],
  },
  {
    id: 'wheat',
    title: 'Wheat yield',
    description:
      'Simulated plots in which soil pH has a best value. Selection finds it, and the linear model does not.',
    shape: 'Gaussian process · 120 rows, 24 predictors',
    analyses: [
      { analysis: 'gp', response: 'Yield', title: 'What drives the yield', selection: { kind: 'spike-and-slab' } },
      { analysis: 'linear', response: 'Yield', title: 'The linear model, for comparison' },
    ],
  },
]
