import { sharedSections } from '../../analysis/sections'
import { linearChecks } from '../checks'
import { coefficientsSection } from './coefficients'
import { collinearitySection } from './collinearity'
import type { LinearSection } from './context'
import { convergenceSection } from './convergence'
import { densitiesSection } from './densities'
import { factorsSection } from './factors'
import { findingSection } from './finding'
import { inclusionSection } from './inclusion'
import { methodsSection } from './methods'
import { modelFiguresSection } from './model-figures'
import { priorMeanSection } from './prior-mean'
import { rankingSection } from './ranking'
import { residualsSection } from './residuals'
import { shrinkageSection } from './shrinkage'

export const linearSections: LinearSection[] = [
  findingSection,
  inclusionSection,
  rankingSection,
  priorMeanSection,
  coefficientsSection,
  collinearitySection,
  factorsSection,
  densitiesSection,
  modelFiguresSection,
  shrinkageSection,
  residualsSection,
  convergenceSection,
  ...linearChecks,
  ...sharedSections,
  methodsSection,
]
