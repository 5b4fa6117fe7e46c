import type { GpAnalysis } from '../analysis'
import { EXACT_ROWS } from '../options'
import { CHAINS, type Budget } from './chains'
import { BLOCK_ROWS, INDUCING_ROWS } from './spike/blocks'
import { SEARCH_ROWS, STEPS_PER_SCREENING } from './spike/search'

// How much sampling a table gets. All of it follows from the table's shape, so a seed gives one result on any machine.

export const LIMITS = {
  'spike-and-slab': { inputs: 20_000, exactRows: 500, sampledRows: 5000 },
  shrinkage: { inputs: 5000, exactRows: 400, sampledRows: 2100 },
}

export interface Plan {
  /** The rows that the sampler reads. Predictions use all. */
  rows: number
  /** Whether its likelihood is an approximation, and under a shrinkage prior the blocks of that. */
  approximate: boolean
  blocks: number
  patience: number
  budget: Budget
}

interface Shape {
  rows: number
  inputs: number
}

/** What one core does in a second: floating-point operations in products, correlations, and terms of distances. */
const RATES = { flops: 1.9e10, correlations: 2.8e8, terms: 3.5e9, screenedCells: 1e8 }
const OVERHEAD_SECONDS = 2e-5
const SHRINKAGE_BLOCK_ROWS = 300

const within = (value: number, least: number, most: number): number => Math.min(Math.max(value, least), most)

const exactSeconds = (n: number): number => OVERHEAD_SECONDS + n ** 3 / 3 / RATES.flops + n ** 2 / 2 / RATES.correlations

const partitionedSeconds = (n: number, m = INDUCING_ROWS, b = BLOCK_ROWS): number =>
  n * ((2 * m * m + 2 * m * b) / RATES.flops + (m + b / 2) / RATES.correlations)

const gradientSeconds = (n: number, p: number): number => 3 * exactSeconds(n) + (p * (n * n + 40 * n + 800)) / RATES.terms

export const limitsOf = ({ selection }: GpAnalysis): (typeof LIMITS)['shrinkage'] =>
  selection.kind === 'spike-and-slab' ? LIMITS['spike-and-slab'] : LIMITS.shrinkage

export function planFor({ rows: all, inputs }: Shape, analysis: GpAnalysis): Plan {
  const { kind, runLength = 1 } = analysis.selection
  const limits = limitsOf(analysis)
  const rows = Math.min(all, limits.sampledRows)
  const approximate = rows > limits.exactRows
  // Each block has slopes of its own, so it needs rows to spare.
  const blockRows = Math.max(SHRINKAGE_BLOCK_ROWS, analysis.trend === 'linear' ? 600 : 0)
  const blocks = approximate ? Math.ceil(rows / blockRows) : 1
  const isSpike = kind === 'spike-and-slab'
  const seconds = isSpike ? (approximate ? partitionedSeconds : exactSeconds)(rows) : blocks * gradientSeconds(rows / blocks, inputs)
  const standard = isSpike ? within(Math.min(1.6 / seconds, 3000 + 100 * inputs), 1200, 12_000) : within(3.5 / seconds, 1500, 5000)
  const sampling = Math.round(runLength * standard)
  const patience = Math.round(Math.sqrt(runLength) * within(0.06 / screeningSeconds({ rows, inputs }), 4, Math.min(4 + inputs / 5, 16)))
  return { rows, approximate, blocks, patience, budget: { warmUp: Math.max(sampling / (isSpike ? 4 : 3), 100), sampling, seconds } }
}

/** One screening of the search, with its steps. */
function screeningSeconds({ rows, inputs }: Shape): number {
  const n = Math.min(rows, SEARCH_ROWS)
  return 1.3 * STEPS_PER_SCREENING * exactSeconds(n) + (n * inputs) / RATES.screenedCells
}

/** Each draw that is kept costs a factorisation whenever something is predicted. */
export const drawsToKeep = (rows: number): number => (rows > EXACT_ROWS ? CHAINS : CHAINS * Math.round(within(4000 / rows, 2, 16)))

export function samplingSeconds(shape: Shape, analysis: GpAnalysis, threads: number): number {
  const { rows, patience, budget } = planFor(shape, analysis)
  const searching = (patience + 8) * screeningSeconds(shape)
  const screening = (8 * rows * shape.inputs) / RATES.screenedCells
  const sampling = (1.2 * budget.warmUp + budget.sampling) * budget.seconds
  return (searching + screening + sampling) * Math.ceil(CHAINS / threads)
}
