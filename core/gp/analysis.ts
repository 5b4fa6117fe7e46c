import { z } from 'zod'
import { choiceSchema } from '../analysis/choice'
import { regressionFields, regressionViewFields } from '../analysis/common'
import { compressionSchema } from './compression/options'
import { kernels } from './kernels/kernels'
import { approximations, lengthScaleChoices, trends } from './options'
import { selectionSchema } from './selection/priors'

const keyOf = <Key extends string>(registry: Record<Key, unknown>): z.ZodEnum<{ [Name in Key]: Name }> =>
  z.enum(Object.keys(registry) as Key[])

/** In the data's own units. A factor's levels are one unit apart. */
const givenHyperparameters = z.strictObject({
  /** One for each predictor, in their order, or one for all. */
  lengthScales: z.array(z.number().gt(0)).min(1),
  signalSd: z.number().gt(0),
  noiseSd: z.number().min(0),
})

const gpView = z.strictObject({
  ...regressionViewFields,
  /** The inputs of the surface; the two most relevant if absent. */
  surfaceX: z.string().optional(),
  surfaceY: z.string().optional(),
  surfaceOf: z.enum(['mean', 'sd']).default('mean'),
  /** Which group of effect curves is shown, where there are many. */
  effectsPage: z.int().min(0).default(0),
  /** The input along which the fit is drawn, where there are several. */
  fitInput: z.string().optional(),
  showDraws: z.boolean().default(true),
})

export const gpAnalysis = z.strictObject({
  analysis: z.literal('gp'),
  ...regressionFields,
  kernel: choiceSchema(kernels, 'matern').prefault({}),
  lengthScales: keyOf(lengthScaleChoices).default('separate'),
  trend: keyOf(trends).default('constant'),
  hyperparameters: z.union([z.enum(['bayes', 'maximum-likelihood']), givenHyperparameters]).default('bayes'),
  approximation: keyOf(approximations).default('auto'),
  selection: selectionSchema,
  compression: compressionSchema.prefault({}),
  view: gpView.prefault({}),
})

export type GpAnalysis = z.output<typeof gpAnalysis>
export type GivenHyperparameters = z.output<typeof givenHyperparameters>
