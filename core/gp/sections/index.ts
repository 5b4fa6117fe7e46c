import { sharedSections } from '../../analysis/sections'
import type { Method } from '../method'
import { methodOf, methods, sharesIn } from '../methods'
import { checksSection } from './checks'
import type { GpSection, ModelSection } from './context'
import { effectsSection } from './effects'
import { findingSection } from './finding'
import { fitSection, sliceSection } from './fit'
import { methodsSection } from './methods'
import { sharesSection } from './shares'
import { surfaceSection } from './surface'

const onlyFor = (isWanted: (method: Method) => boolean, section: GpSection): GpSection => ({
  ...section,
  applies: (context) => isWanted(methodOf(context.analysis)) && (section.applies?.(context) ?? true),
})

const ofMethods = (part: 'sections' | 'laterSections'): GpSection[] =>
  methods.flatMap((owner) => (owner[part] ?? []).map((section) => onlyFor((method) => method === owner, section)))

const onModel = (section: ModelSection): GpSection => ({
  ...section,
  build: (context) =>
    section.build({ ...context, model: methodOf(context.analysis).model(context), shares: () => sharesIn(context) }),
})

const ofInputs = (section: ModelSection): GpSection => onlyFor((method) => !method.locate, onModel(section))

export const gpSections: GpSection[] = [
  findingSection,
  ...ofMethods('sections'),
  ofInputs(fitSection),
  onlyFor((method) => !method.shares, ofInputs(sharesSection)),
  ...[effectsSection, surfaceSection, sliceSection].map(ofInputs),
  onModel(checksSection),
  ...ofMethods('laterSections'),
  ...sharedSections,
  methodsSection,
]
