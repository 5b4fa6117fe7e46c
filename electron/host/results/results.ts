import { randomUUID } from 'node:crypto'
import { fitSettings } from '../../../core/analysis/common'
import type { Candidate } from '../../../core/analysis/compare'
import type { Finished } from '../../../core/analysis/run'
import type { Analysis } from '../../../core/analysis/schema'
import { InputError } from '../../../core/errors'
import type { AnalysisRequest, CallOptions, CompareRequest, DataRef, ShownSection } from '../../api'
import { keyOf, Recency } from '../cache'
import type { JobPool } from '../jobs'
import { SharedWork } from '../shared-work'
import { dataKey, type Tables } from '../tables'
import type { PackedSection } from './packing'

/** Beside those that the document names, so that going back to a recent setting is instant. */
const SPARE_FITS = 12
const SPARE_COMPARISONS = 3
const VIEWS_PER_FIT = 4
/** Past this the oldest fits are dropped. Their sections stay. */
const FIT_BYTES = 2 ** 29

/** A place for one section, which is empty until the section is built. */
export interface Slot {
  id: string
  title: string
  onDemand?: string
  key: string
  built?: PackedSection
}

export interface SizedFit {
  fit: object
  bytes: number
}

/** What a project keeps of one analysis. */
export interface KeptResults {
  sections: Slot[]
  /** The key of the view that the sections belong to, if the analysis has moved on to another. */
  earlierView?: string
  fit?: SizedFit
}

/** All that is known of one model on one table. */
interface Entry {
  fit: SharedWork<SizedFit>
  /** The sections for each recent view. Views share the slots of sections that do not differ. */
  views: Recency<Slot[]>
}

const fitKey = ({ data, analysis }: AnalysisRequest): string => data.table.id + keyOf(data.steps, fitSettings(analysis))

const viewKey = ({ analysis, newData }: AnalysisRequest): string =>
  keyOf({ ...analysis.view, open: undefined }, newData?.id)

const comparisonKey = ({ data, analyses }: CompareRequest): string =>
  keyOf(
    dataKey(data),
    ...analyses.map(({ analysis }) => ({ ...analysis, view: { ...analysis.view, open: undefined } })),
  )

export const isOpen = ({ id, onDemand }: Slot, { view }: Analysis): boolean => !onDemand || view.open.includes(id)

export const show = ({ built, ...slot }: Slot): ShownSection =>
  built ? { ...slot, ...built.shown } : { ...slot, blocks: [], pending: true }

/** Runs analyses and keeps their fits and sections, by the value of what was asked. */
export class Results {
  private readonly entries = new Recency<Entry>()
  private readonly comparisons = new Recency<SharedWork<Slot[]>>()
  private pinned = new Set<string>()

  constructor(
    private readonly pool: JobPool,
    private readonly tables: Tables,
  ) {}

  async estimate(request: AnalysisRequest, call: CallOptions): Promise<number> {
    if (this.entries.get(fitKey(request))?.fit.value || this.atHand(request)) return 0
    const { table } = await this.tables.prepared(request.data, call)
    return this.pool.run('estimate', { table, analysis: request.analysis }, call)
  }

  async estimateComparison(request: CompareRequest, call: CallOptions): Promise<number> {
    if (this.comparisonAtHand(request)) return 0
    const { table } = await this.tables.prepared(request.data, call)
    return this.pool.run('estimateComparison', { table, candidates: this.candidates(request) }, call)
  }

  /** The JSON that the command line prints. */
  async result(request: AnalysisRequest, call: CallOptions): Promise<object> {
    return this.pool.run('result', await this.finished(request, call), call)
  }

  /** Every section's slot, with all but the on-demand ones built. */
  async sections(request: AnalysisRequest, call: CallOptions): Promise<Slot[]> {
    const key = fitKey(request)
    const { views } = this.entry(key)
    const known = views.get(viewKey(request))
    if (known) return views.use(viewKey(request), () => known)

    const finished = await this.finished(request, call)
    const earlier = new Map([...views.values()].flat().map((slot) => [slot.key, slot]))
    const keyPrefix = keyOf(key, request.newData?.id)
    const planned = await this.pool.run('sections', { ...finished, keyPrefix, have: [...earlier.keys()] }, call)
    const slots = planned.map((slot) => earlier.get(slot.key) ?? slot)
    views.set(viewKey(request), slots)
    views.trim(VIEWS_PER_FIT)
    return slots
  }

  async section(
    request: AnalysisRequest,
    id: string,
    call: CallOptions,
  ): Promise<Required<Pick<Slot, 'built'>> & Slot> {
    const slot = (await this.sections(request, call)).find((other) => other.id === id)
    if (!slot) throw new InputError(`This analysis has no section “${id}”.`)
    const built = slot.built ?? (await this.pool.run('section', { ...(await this.finished(request, call)), id }, call))
    return Object.assign(slot, { built })
  }

  compare(request: CompareRequest, call: CallOptions): Promise<Slot[]> {
    const key = comparisonKey(request)
    const work = this.comparisons.use(key, () => new SharedWork())
    this.comparisons.trim(SPARE_COMPARISONS)
    return work.get(call, async (options) => {
      const { table } = await this.tables.prepared(request.data, options)
      return this.slotsOf(await this.pool.run('compare', { table, candidates: this.candidates(request) }, options))
    })
  }

  /** While a new view is being computed, the last one's sections are still the user's work. */
  kept(request: AnalysisRequest): KeptResults | undefined {
    const entry = this.entries.get(fitKey(request))
    const view = this.atHand(request) ? viewKey(request) : [...(entry?.views.keys() ?? [])].at(-1)
    if (!entry || !view) return undefined
    const earlierView = view === viewKey(request) ? undefined : view
    return { sections: entry.views.get(view)!, earlierView, fit: entry.fit.value }
  }

  /** The sections as they stand, without computing anything. */
  atHand(request: AnalysisRequest): Slot[] | undefined {
    return this.entries.get(fitKey(request))?.views.get(viewKey(request))
  }

  comparisonAtHand(request: CompareRequest): Slot[] | undefined {
    return this.comparisons.get(comparisonKey(request))?.value
  }

  restore(request: AnalysisRequest, { sections, earlierView, fit }: KeptResults): void {
    this.pinned.add(fitKey(request))
    const entry = this.entry(fitKey(request))
    entry.views.set(earlierView ?? viewKey(request), sections)
    entry.fit.value ??= fit
  }

  restoreComparison(request: CompareRequest, sections: PackedSection[]): void {
    this.comparisons.use(comparisonKey(request), () => new SharedWork()).value = this.slotsOf(sections)
  }

  /** The results of these requests are the user's work, and are kept however old they are. */
  pin(requests: AnalysisRequest[]): void {
    this.pinned = new Set(requests.map(fitKey))
  }

  /** Frees the results of other tables. */
  keepOnly({ table }: DataRef): void {
    for (const key of this.entries.keys()) if (!key.startsWith(table.id)) this.entries.delete(key)
  }

  clear(): void {
    for (const cache of [this.entries, this.comparisons, this.pinned]) cache.clear()
  }

  private candidates({ data, analyses }: CompareRequest): Candidate[] {
    const fitOf = (analysis: Analysis): object | undefined =>
      this.entries.get(fitKey({ data, analysis }))?.fit.value?.fit
    return analyses.map(({ analysis }) => ({ analysis, fit: fitOf(analysis) }))
  }

  private slotsOf(sections: PackedSection[]): Slot[] {
    return sections.map((built) => ({ id: built.shown.id, title: built.shown.title, key: randomUUID(), built }))
  }

  private entry(key: string): Entry {
    const entry = this.entries.use(key, () => ({ fit: new SharedWork(), views: new Recency() }))
    this.entries.trim(SPARE_FITS, (other) => this.pinned.has(other))
    return entry
  }

  private async finished(request: AnalysisRequest, call: CallOptions): Promise<Finished> {
    const { analysis, data } = request
    const newData = request.newData && this.tables.get(request.newData).table
    const { table } = await this.tables.prepared(data, call)
    const { fit } = await this.entry(fitKey(request)).fit.get(call, (options) =>
      this.pool.run('fit', { table, analysis }, options),
    )
    this.dropOldFits()
    return { table, newData, analysis, fit }
  }

  private dropOldFits(): void {
    let bytes = 0
    for (const [age, { fit }] of [...this.entries.values()].reverse().entries()) {
      bytes += fit.value?.bytes ?? 0
      if (age > 0 && bytes > FIT_BYTES) fit.value = undefined
    }
  }
}
