import type { CompareRequest, ProjectDocument } from '../api'
import type { JobPool } from './jobs'
import { requestsOf, tablesOf, withTables } from './project/document'
import type { Snapshot } from './project/format'
import { Reports } from './results/reports'
import { Results } from './results/results'
import { Tables } from './tables'

const comparisonOf = ({ data, analyses }: ProjectDocument, ids: string[]): CompareRequest => ({
  data,
  analyses: ids.flatMap((id) => analyses.filter((entry) => entry.id === id)),
})

/** The tables and results behind a document: what the app and the command line have in common. */
export class Workspace {
  readonly tables: Tables
  readonly results: Results
  readonly reports: Reports
  /** The ids of the analyses that were last compared. */
  compared: string[] = []

  constructor(readonly pool: JobPool) {
    this.tables = new Tables(pool)
    this.results = new Results(pool, this.tables)
    this.reports = new Reports(this.tables, this.results)
  }

  snapshot(document: ProjectDocument): Snapshot {
    const comparison = this.results.comparisonAtHand(comparisonOf(document, this.compared))
    return {
      document,
      tables: tablesOf(document).map((handle) => {
        const { table, options, path } = this.tables.get(handle)
        return { id: handle.id, table, options, path }
      }),
      results: requestsOf(document).flatMap((request) => {
        const kept = this.results.kept(request)
        return kept ? { analysis: request.id, ...kept } : []
      }),
      comparison: comparison && { analyses: this.compared, sections: comparison.map(({ built }) => built!) },
    }
  }

  /** Replaces all that it holds. Returns the document, with handles to the tables as they now are. */
  restore(snapshot: Snapshot): ProjectDocument {
    this.clear()
    const handles = new Map(snapshot.tables.map(({ id, ...imported }) => [id, this.tables.add(imported, id)]))
    this.restoreResults(snapshot)
    return withTables(snapshot.document, (handle) => handles.get(handle.id) ?? handle)
  }

  restoreResults({ document, results, comparison }: Snapshot): void {
    const saved = new Map(results.map((kept) => [kept.analysis, kept]))
    for (const request of requestsOf(document)) {
      if (saved.has(request.id)) this.results.restore(request, saved.get(request.id)!)
    }
    if (!comparison) return
    this.compared = comparison.analyses
    this.results.restoreComparison(comparisonOf(document, comparison.analyses), comparison.sections)
  }

  clear(): void {
    this.compared = []
    this.results.clear()
    this.tables.clear()
  }
}
