import { z } from 'zod'
import { choiceSchema, plainChoice } from '../../analysis/choice'

export const LIMITS = { predictors: 20_000, columns: 60_000, rows: 50_000, cells: 100_000_000, leastRows: 8 }
export const MAX_COMPONENTS = 40
export const MAX_PROJECTIONS = 100

export const compressions = {
  none: plainChoice('None', 'The process uses the predictors themselves.'),
  auto: plainChoice(
    'Automatic',
    'Tries principal components and random projections, and keeps whichever predicts held-out rows best.',
  ),
  'principal-components': plainChoice(
    'Principal components',
    'Keeps the few directions in which the predictors vary most, and so drops their noise. Best when they move together.',
    'Halko, N., Martinsson, P. G. and Tropp, J. A. (2011). Finding structure with randomness: probabilistic algorithms for constructing approximate matrix decompositions. SIAM Review, 53, 217–288.',
  ),
  random: plainChoice(
    'Random projections',
    'Averages processes on up to 100 random mixtures of the predictors. It favours no direction, but keeps their noise.',
    'Guhaniyogi, R. and Dunson, D. B. (2016). Compressed Gaussian process for manifold regression. Journal of Machine Learning Research, 17(69), 1–26.',
  ),
}

export const scalings = {
  auto: plainChoice('Automatic', 'Tries both ways, and keeps whichever predicts held-out rows better.'),
  standardised: plainChoice('Standardise them', 'Every predictor counts equally. For predictors in different units.'),
  original: plainChoice('Keep their units', 'Predictors that vary more count for more. For measurements of one kind.'),
}

export const weightings = {
  'marginal-likelihood': plainChoice(
    'Marginal likelihood',
    'Bayesian model averaging over the number of projections. With many rows, one number takes all the weight.',
  ),
  stacking: plainChoice(
    'Stacking',
    'The blend that best predicts each row from the others. It can keep several numbers of projections in play.',
    'Yao, Y., Vehtari, A., Simpson, D. and Gelman, A. (2018). Using stacking to average Bayesian predictive distributions. Bayesian Analysis, 13, 917–1007.',
  ),
}

export interface CompressionOptions {
  kind: keyof typeof compressions
  /** Automatic if absent. */
  scaling?: keyof typeof scalings
  /** Chosen by held-out error if absent. */
  components?: number
  /** Of the random projections. By marginal likelihood if absent. */
  weights?: keyof typeof weightings
}

const scaling = z.enum(Object.keys(scalings)).optional()
const weights = z.enum(Object.keys(weightings)).optional()

export const compressionSchema = choiceSchema<typeof compressions, CompressionOptions>(compressions, 'none', {
  auto: { scaling },
  'principal-components': { scaling, components: z.int().min(1).max(MAX_COMPONENTS).optional() },
  random: { scaling, weights },
})
