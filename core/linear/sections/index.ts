import type { SectionDefinition } from '../../analysis/engine'
import type { LinearAnalysis } from '../analysis'
import type { LinearFit } from '../fit'

export const linearSections: SectionDefinition<LinearAnalysis, LinearFit>[] = []
