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
import { rankedInputs } from './summaries'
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

/** Leaves a section out where the method's own shares show at once that too few inputs matter. */
const needing = (inputs: number, section: GpSection): GpSection => ({
  ...section,
  applies(context) {
    const shares = methodOf(context.analysis).shares?.(context)
    return (!shares || rankedInputs(shares).length >= inputs) && section.applies!(context)
  },
})

/** Neighbours need a factorisation for every place, so nothing that predicts is cheap with them. */
const waitingForNeighbours = (section: GpSection): GpSection => ({
  ...section,
  isCheap: (context, engine) => !context.fit.draws[0].neighbours && section.isCheap?.(context, engine) === true,
})

export const gpSections: GpSection[] = [
  findingSection,
  ...ofMethods('sections'),
  ofInputs(fitSection),
  needing(1, ofInputs(effectsSection)),
  onlyFor((method) => !method.shares, ofInputs(sharesSection)),
  needing(2, ofInputs(surfaceSection)),
  needing(1, ofInputs(sliceSection)),
  onModel(checksSection),
  ...ofMethods('laterSections'),
  ...sharedSections.map(waitingForNeighbours),
  methodsSection,
]
