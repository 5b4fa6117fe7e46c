import type { Choice, Chosen } from '../../analysis/choice'

/** What a prior may depend on. */
export interface PriorSetting {
  rows: number
  /** Columns that come under the g-prior in the full model. */
  columns: number
}

/** The mathematics of a prior. `k` counts a model's columns, forced ones too. */
export type GLaw =
  | {
      type: 'density'
      logDensity(g: number, k: number): number
      /** The density is zero below this. */
      lowerBound?(k: number): number
      /** A value of g near the bulk of the prior. */
      typical: number
    }
  | { type: 'point'; g: number }
  /** Each model takes the g that suits it best. */
  | { type: 'local' }
  /** One g for all models, found from the data. */
  | { type: 'tuned'; by: 'evidence' | 'prediction' }
  /** No prior at all: the maximised likelihood, less `penalty` for each column. */
  | { type: 'criterion'; penalty: number }

export const gPresets = {
  n: { label: 'n (unit information)', value: ({ rows }: PriorSetting): number => rows },
  'p^2': { label: 'p² (risk inflation)', value: ({ columns }: PriorSetting): number => Math.max(columns, 1) ** 2 },
  'max(n,p^2)': {
    label: 'max(n, p²) (benchmark)',
    value: ({ rows, columns }: PriorSetting): number => Math.max(rows, columns ** 2),
  },
}

export type GPreset = keyof typeof gPresets

const LIANG =
  'Liang, F., Paulo, R., Molina, G., Clyde, M. A. and Berger, J. O. (2008). Mixtures of g priors for Bayesian variable selection. Journal of the American Statistical Association, 103, 410–423.'
const GEORGE_FOSTER =
  'George, E. I. and Foster, D. P. (2000). Calibration and empirical Bayes variable selection. Biometrika, 87, 731–747.'

const tailWeight = { label: 'a', default: 3, above: 2, below: 1000, help: 'Nearer 2 expects larger effects.' }

const hyperG = (a: number, unit: number): GLaw => ({
  type: 'density',
  logDensity: (g) => Math.log((a - 2) / (2 * unit)) - (a / 2) * Math.log1p(g / unit),
  typical: (2 * unit) / a,
})

export const gPriors = {
  'zellner-siow': {
    label: 'Zellner-Siow',
    help: 'A sound default. It lets the data set the size of the effects, and finds the true model as rows accumulate.',
    citation:
      'Zellner, A. and Siow, A. (1980). Posterior odds ratios for selected regression hypotheses. In Bayesian Statistics, 585–603. Valencia University Press.',
    parameters: {
      scale: { label: 'Scale r', default: 1, above: 1e-6, below: 1e6, help: 'Smaller expects smaller effects.' },
    },
    law({ scale }: { scale: number }, { rows }: PriorSetting): GLaw {
      const rate = (scale * scale * rows) / 2
      const constant = 0.5 * Math.log(rate / Math.PI)
      return { type: 'density', logDensity: (g) => constant - 1.5 * Math.log(g) - rate / g, typical: 2 * rate }
    },
  },
  'hyper-g': {
    label: 'Hyper-g',
    help: 'Adapts well to weak effects. It cannot gather strong evidence that nothing matters.',
    citation: LIANG,
    parameters: { a: tailWeight },
    law: ({ a }: { a: number }): GLaw => hyperG(a, 1),
  },
  'hyper-g/n': {
    label: 'Hyper-g/n',
    help: 'Hyper-g scaled by the number of rows, so that it can also find that nothing matters.',
    citation: LIANG,
    parameters: { a: tailWeight },
    law: ({ a }: { a: number }, { rows }: PriorSetting): GLaw => hyperG(a, rows),
  },
  robust: {
    label: 'Robust',
    help: 'Derived from formal criteria for choosing among models. It has nothing to tune.',
    citation:
      'Bayarri, M. J., Berger, J. O., Forte, A. and García-Donato, G. (2012). Criteria for Bayesian model choice with application to variable selection. Annals of Statistics, 40, 1550–1577.',
    parameters: {},
    law: (_: object, { rows }: PriorSetting): GLaw => ({
      type: 'density',
      logDensity: (g, k) => 0.5 * Math.log((1 + rows) / (4 * (k + 1))) - 1.5 * Math.log1p(g),
      lowerBound: (k) => (1 + rows) / (k + 1) - 1,
      typical: rows,
    }),
  },
  fixed: {
    label: 'Fixed g',
    help: 'For matching a published analysis. The conclusions can depend strongly on the value chosen.',
    citation:
      'Zellner, A. (1986). On assessing prior distributions and Bayesian regression analysis with g-prior distributions. In Bayesian Inference and Decision Techniques, 233–243. North-Holland.',
    parameters: {},
    law: ({ g }: { g: number | GPreset }, setting: PriorSetting): GLaw => ({
      type: 'point',
      g: typeof g === 'number' ? g : gPresets[g].value(setting),
    }),
  },
  'empirical-local': {
    label: 'Empirical Bayes, local',
    help: 'Each model gets the g that suits it best. It never favours the null model, so it leans to inclusion.',
    citation: LIANG,
    parameters: {},
    law: (): GLaw => ({ type: 'local' }),
  },
  'empirical-global': {
    label: 'Empirical Bayes, global',
    help: 'All models share the one g under which the data are most probable.',
    citation: GEORGE_FOSTER,
    parameters: {},
    law: (): GLaw => ({ type: 'tuned', by: 'evidence' }),
  },
  'cross-validated': {
    label: 'Cross-validated g',
    help: 'All models share the one g that best predicts held-out rows. Use it when prediction is the aim.',
    parameters: {},
    law: (): GLaw => ({ type: 'tuned', by: 'prediction' }),
  },
  bic: {
    label: 'BIC',
    help: 'Weighs least-squares fits by BIC. With many rows it is close to a fixed g = n.',
    citation: 'Schwarz, G. (1978). Estimating the dimension of a model. Annals of Statistics, 6, 461–464.',
    parameters: {},
    law: (_: object, { rows }: PriorSetting): GLaw => ({ type: 'criterion', penalty: Math.log(rows) / 2 }),
  },
  aic: {
    label: 'AIC',
    help: 'Weighs least-squares fits by AIC. It aims at prediction, and keeps more predictors than truly matter.',
    citation:
      'Akaike, H. (1974). A new look at the statistical model identification. IEEE Transactions on Automatic Control, 19, 716–723.',
    parameters: {},
    law: (): GLaw => ({ type: 'criterion', penalty: 1 }),
  },
} satisfies Record<string, Choice & { law(parameters: never, setting: PriorSetting): GLaw }>

export type GPrior = Exclude<Chosen<typeof gPriors>, { kind: 'fixed' }> | { kind: 'fixed'; g: number | GPreset }

export const gLawOf = (prior: GPrior, setting: PriorSetting): GLaw => gPriors[prior.kind].law(prior as never, setting)

/** The prior density of the shrinkage s = g/(1+g), in a model of k columns. */
export function shrinkageDensity(law: Extract<GLaw, { type: 'density' }>, s: number, k: number): number {
  const g = s / (1 - s)
  return g > (law.lowerBound?.(k) ?? 0) ? Math.exp(law.logDensity(g, k)) * (1 + g) ** 2 : 0
}
