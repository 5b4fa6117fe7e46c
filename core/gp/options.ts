import { plainChoice } from '../analysis/choice'
import { formatInteger } from '../report/format'

/** Up to this many rows the exact posterior is used unless the user says otherwise. */
export const EXACT_ROWS = 3000
/** Given hyperparameters need one factorisation rather than a hundred. */
export const EXACT_ROWS_IF_GIVEN = 5000
/** The exact gradient needs four matrices of this size, which is 2 GB. */
export const MAX_EXACT_ROWS = 8000
/** The most inputs without selection or compression, by the choice of length scales. */
export const MAX_INPUTS = { separate: 200, shared: 1000 }

export const trends = {
  constant: plainChoice('Constant', 'Far from the data, predictions return to an overall mean.'),
  linear: plainChoice(
    'Linear',
    'The process models what a straight line in each predictor misses. Better for extrapolating.',
  ),
  none: plainChoice('None', 'The sample mean is subtracted and treated as known, as much other software does.'),
}

export const lengthScaleChoices = {
  separate: plainChoice(
    'One for each predictor',
    'Each predictor finds its own scale, so an irrelevant one can drop out.',
  ),
  shared: plainChoice(
    'One for all predictors',
    'One scale, in standard deviations of each predictor. For predictors of one kind.',
  ),
}

export const estimations = {
  bayes: plainChoice('Integrate over them', 'Intervals allow for their uncertainty, and the fit has a Bayes factor.'),
  'maximum-likelihood': plainChoice('Maximum likelihood', 'Quicker, but intervals are too narrow when rows are few.'),
  given: plainChoice('Give their values', 'Nothing is estimated. Type them in the data’s own units.'),
}

export const hyperparameterLabels = {
  noiseSd: 'Noise SD',
  signalSd: 'Signal SD',
  lengthScale: (input: string, isDate = false): string => `Length scale of ${input}${isDate ? ', in days' : ''}`,
}

export const approximations = {
  auto: plainChoice(
    'Automatic',
    `Exact up to ${formatInteger(EXACT_ROWS)} rows. Above that, whichever approximation predicts held-out rows best.`,
  ),
  exact: plainChoice(
    'Exact',
    `No approximation. Time grows with the cube of the rows, and the limit is ${formatInteger(MAX_EXACT_ROWS)}.`,
  ),
  'inducing-points': plainChoice(
    'Inducing points',
    'All rows are summarised through a few hundred of them. Best for smooth, noisy data.',
    'Titsias, M. (2009). Variational learning of inducing variables in sparse Gaussian processes. Proceedings of Machine Learning Research, 5, 567–574.',
  ),
  vecchia: plainChoice(
    'Nearest neighbours (scaled Vecchia)',
    'Each prediction uses the rows nearest to it. Best for wiggly data with little noise.',
    'Katzfuss, M., Guinness, J. and Lawrence, E. (2022). Scaled Vecchia approximation for fast computer-model emulation. SIAM/ASA Journal on Uncertainty Quantification, 10, 537–554.',
  ),
}

export type Trend = keyof typeof trends
