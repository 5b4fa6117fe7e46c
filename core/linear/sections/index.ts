import { coefficientsSection } from './coefficients'
import type { LinearSection } from './context'
import { findingSection } from './finding'
import { rankingSection } from './ranking'

export const linearSections: LinearSection[] = [findingSection, rankingSection, coefficientsSection]
