import type { Table } from '../data/table'
import { InputError } from '../errors'
import type { Section } from '../report/report'
import type { Runtime } from '../runtime'
import { estimateSeconds } from './run'
import type { Analysis } from './schema'

export interface Candidate {
  analysis: Analysis
  /** On all of its own rows, if the host has it at hand. */
  fit?: object
}

export function compareAnalyses(table: Table, candidates: Candidate[], runtime: Runtime): Section[] {
  void [table, candidates, runtime]
  throw new InputError('Analyses cannot be compared yet.')
}

export function estimateComparison(table: Table, candidates: Candidate[], threads: number): number {
  return candidates.reduce((sum, { analysis }) => sum + 10 * estimateSeconds(table, analysis, threads), 0)
}
