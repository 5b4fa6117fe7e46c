import type { LinearSection } from '../sections/context'
import { accumulationSection } from './accumulation'
import { influenceSection } from './influence'
import { jointnessSection } from './jointness'
import { noiseSection } from './noise'
import { occamSection } from './occam'
import { paradoxesSection } from './paradoxes'
import { sensitivitySection } from './sensitivity'

export const linearChecks: LinearSection[] = [
  sensitivitySection,
  paradoxesSection,
  occamSection,
  accumulationSection,
  jointnessSection,
  influenceSection,
  noiseSection,
]
