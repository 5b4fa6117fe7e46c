import { z } from 'zod'
import { choiceSchema } from '../analysis/choice'
import { regressionFields, regressionViewFields } from '../analysis/common'
import { gPresets, gPriors, type GPreset, type GPrior } from './priors/g-priors'
import { modelPriors } from './priors/model-priors'

export const MAX_EXACT_TERMS = 40
export const MAX_DEGREE = 6

/** Values by column name. An object is read too, but pairs are kept, because a column may have any name. */
const byName = <Value extends z.ZodType>(value: Value): z.ZodType<[string, z.output<Value>][]> =>
  z.preprocess(
    (given) => (given instanceof Object && !Array.isArray(given) ? Object.entries(given) : given),
    z.array(z.tuple([z.string(), value])),
  ) as z.ZodType<[string, z.output<Value>][]>

const gValue = z.union([z.number().gt(0).lt(1e100), z.enum(Object.keys(gPresets) as GPreset[])]).default('n')

const linearView = z.strictObject({
  ...regressionViewFields,
  bayesFactor: z.enum(['bf10', 'bf01', 'log']).default('bf10'),
  against: z.enum(['null', 'best']).default('best'),
  /** Ranks, from 0, of the models picked in the ranking. */
  models: z.array(z.int().min(0)).max(2).default([]),
  coefficientsOf: z.enum(['average', 'best', 'median', 'full']).default('average'),
  standardised: z.boolean().default(false),
  givenInclusion: z.boolean().default(false),
  inclusionOver: z.enum(['all', 'matched']).default('all'),
  /** Pages, from 0, where there are too many to show at once. */
  posteriorPage: z.int().min(0).default(0),
  factorPage: z.int().min(0).default(0),
  /** The rank, from 0, of the model that the checks examine. */
  checkedModel: z.int().min(0).default(0),
  /** The order in which the evidence takes the rows as they accumulate. */
  rowOrder: z.enum(['sheet', 'random']).default('sheet'),
})

export const linearAnalysis = z.strictObject({
  analysis: z.literal('linear'),
  ...regressionFields,
  /** A factor's reference level, where it is not the first. */
  references: byName(z.union([z.string(), z.number()]).transform(String)).default([]),
  /** An interaction of three or more brings those of lower order with it. */
  interactions: z.array(z.array(z.string()).min(2).max(4)).default([]),
  /** The highest power of a numeric predictor. The terms are named `x^2`, `x^3` and so on. */
  polynomials: byName(z.int().min(1).max(MAX_DEGREE)).default([]),
  /** Predictors that enter together, as one term with the group's name. */
  groups: z.array(z.strictObject({ name: z.string().min(1), predictors: z.array(z.string()).min(1) })).default([]),
  always: z.array(z.string()).default([]),
  alwaysPrior: z.enum(['flat', 'g']).default('flat'),
  /** β₀ by coefficient, zero where not given. The analysis is then of the one model with all terms. */
  priorMean: byName(z.number()).optional(),
  weights: z.string().optional(),
  prior: choiceSchema<typeof gPriors, GPrior>(gPriors, 'zellner-siow', { fixed: { g: gValue } }).prefault({}),
  /** If absent, `defaultModelPrior` chooses from the table's shape. */
  modelPrior: choiceSchema(modelPriors, 'beta-binomial').optional(),
  /** The most free terms in one model. */
  maxSize: z.int().min(0).optional(),
  search: z.enum(['auto', 'exact', 'sampled']).default('auto'),
  /** Sampling runs until every inclusion probability has a Monte Carlo standard error below this. */
  targetError: z.number().min(1e-4).max(0.1).optional(),
  view: linearView.prefault({}),
})

export type LinearAnalysis = z.output<typeof linearAnalysis>

export const jaspDefaults = {
  prior: { kind: 'zellner-siow', scale: 0.354 },
  modelPrior: { kind: 'beta-binomial', a: 1, b: 1 },
  alwaysPrior: 'g',
} satisfies Partial<LinearAnalysis>
