import { crossValidationSection } from './cross-validation'
import { descriptivesSection } from './descriptives'
import { fittedValuesSection } from './fitted-values'
import { predictionsSection } from './predictions'
import { whatIfSection } from './what-if'

export { crossValidationSection, descriptivesSection, fittedValuesSection, predictionsSection, whatIfSection }

export const sharedSections = [
  predictionsSection,
  whatIfSection,
  fittedValuesSection,
  crossValidationSection,
  descriptivesSection,
]
