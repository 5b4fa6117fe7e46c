import { crossValidationSection } from './cross-validation'
import { descriptivesSection } from './descriptives'
import { fittedValuesSection } from './fitted-values'
import { predictionsSection } from './predictions'
import { whatIfSection } from './what-if'

/** For any engine that predicts. */
export const sharedSections = [
  predictionsSection,
  whatIfSection,
  fittedValuesSection,
  crossValidationSection,
  descriptivesSection,
]
