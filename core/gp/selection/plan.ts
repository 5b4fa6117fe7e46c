import { clamp } from '../../numeric/arrays'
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
  /** How many times a run that has not settled may be doubled. */
  doublings: number
}

interface Shape {
  rows: number
  inputs: number
}

/** What one core does in a second: floating-point operations in products, correlations, and terms of distances. */
const RATES = { flops: 1.9e10, correlations: 2.8e8, terms: 3.5e9, screenedCells: 1e8 }
const OVERHEAD_SECONDS = 2e-5
/** A quick run that has not settled is doubled until each chain would take about this long. */
const PATIENT_SECONDS = 4
const SHRINKAGE_BLOCK_ROWS = 300

const exactSeconds = (n: number): number =>
  OVERHEAD_SECONDS + n ** 3 / 3 / RATES.flops + n ** 2 / 2 / RATES.correlations

const partitionedSeconds = (n: number, m = INDUCING_ROWS, b = BLOCK_ROWS): number =>
  n * ((2 * m * m + 2 * m * b) / RATES.flops + (m + b / 2) / RATES.correlations)

const gradientSeconds = (n: number, p: number): number =>
  3 * exactSeconds(n) + (p * (n * n + 40 * n + 800)) / RATES.terms

// Each of these is what one chain does in some seconds, between the least that mixes and the most that is of use.
const standardSteps = (seconds: number, inputs: number): number =>
  clamp(1.6 / seconds, 1200, Math.min(3000 + 100 * inputs, 12_000))
const standardGradients = (seconds: number): number => clamp(3 / seconds, 1000, clamp(0.5 / seconds, 2500, 8000))
const standardPatience = (shape: Shape): number =>
  clamp(0.15 / screeningSeconds(shape), 4, Math.min(4 + shape.inputs / 5, 24))

export const limitsOf = ({ selection }: GpAnalysis): (typeof LIMITS)['shrinkage'] =>
  selection.kind === 'spike-and-slab' ? LIMITS['spike-and-slab'] : LIMITS.shrinkage

export function planFor({ rows: all, inputs }: Shape, analysis: GpAnalysis): Plan {
  const { kind, runLength = 1 } = analysis.selection
  const limits = limitsOf(analysis)
  const rows = Math.min(all, limits.sampledRows)
  const isLong = rows > limits.exactRows
  // Each block has slopes of its own, so it needs rows to spare.
  const blockRows = Math.max(SHRINKAGE_BLOCK_ROWS, analysis.trend === 'linear' ? 600 : 0)
  const blocks = isLong ? Math.ceil(rows / blockRows) : 1
  const isSpike = kind === 'spike-and-slab'
  const approximate = isSpike ? isLong : blocks > 1
  const seconds = isSpike
    ? (approximate ? partitionedSeconds : exactSeconds)(rows)
    : blocks * gradientSeconds(rows / blocks, inputs)
  const standard = isSpike ? standardSteps(seconds, inputs) : standardGradients(seconds)
  const sampling = Math.round(runLength * standard)
  const warmUp = (Math.min(runLength, Math.sqrt(runLength)) * standard) / (isSpike ? 4 : 3)
  const patience = Math.round(Math.sqrt(runLength) * standardPatience({ rows, inputs }))
  return {
    rows,
    approximate,
    blocks,
    patience,
    doublings: Math.floor(clamp(Math.log2(PATIENT_SECONDS / (standard * seconds)), 1, 4)),
    budget: { warmUp: Math.max(warmUp, 100), sampling, seconds },
  }
}

/** One screening of the search, with its steps. */
function screeningSeconds({ rows, inputs }: Shape): number {
  const n = Math.min(rows, SEARCH_ROWS)
  return 1.3 * STEPS_PER_SCREENING * exactSeconds(n) + (n * inputs) / RATES.screenedCells
}

/** Each draw that is kept costs a factorisation whenever something is predicted. */
export const drawsToKeep = (rows: number): number =>
  rows > EXACT_ROWS ? CHAINS : CHAINS * Math.round(clamp(4000 / rows, 2, 16))

/** The shares' intervals come from at most this many rows. */
export const RELEVANCE_ROWS = 2000

/** Of the hyperparameters, of functions for each of those, of rows that pin a function down, and of pairs of rows. */
export function relevancePlan({ rows, inputs }: Shape): Record<'draws' | 'functions' | 'knots' | 'pairs', number> {
  const draws = CHAINS * Math.round(clamp(2400 / rows, 2, 8))
  const knots = Math.min(rows, 300)
  const pairs = Math.round(clamp(2e8 / (draws * knots * (inputs + 1)), 150, Math.max(1000, rows)))
  return { draws, functions: Math.ceil(192 / draws), knots, pairs }
}

/** Spike-and-slab is taken to select this many inputs. */
const USUAL_SIZE = 6

function relevanceSeconds(shape: Shape): number {
  const { rows, inputs } = shape
  const { draws, functions, knots, pairs } = relevancePlan(shape)
  const drawing = exactSeconds(rows) + rows * rows * (knots / RATES.flops + inputs / 2 / RATES.terms)
  const interpolating = (functions + 6) * (exactSeconds(knots) + (knots * knots * inputs) / 2 / RATES.terms)
  return draws * (drawing + interpolating + (1.5 * (inputs + 1) * pairs * knots) / RATES.correlations)
}

export function fittingSeconds(shape: Shape, analysis: GpAnalysis, threads: number): number {
  const { rows, patience, budget } = planFor(shape, analysis)
  const searching = (patience + 10) * screeningSeconds(shape)
  const screening = (8 * rows * shape.inputs) / RATES.screenedCells
  const sampling = (1.2 * budget.warmUp + budget.sampling) * budget.seconds
  const inputs = analysis.selection.kind === 'spike-and-slab' ? Math.min(shape.inputs, USUAL_SIZE) : shape.inputs
  const measuring = relevanceSeconds({ rows: Math.min(shape.rows, RELEVANCE_ROWS), inputs })
  const summarising = shape.rows > EXACT_ROWS ? 4 + CHAINS * partitionedSeconds(shape.rows, 400, inputs) : 0
  return (searching + screening + sampling) * Math.ceil(CHAINS / threads) + (measuring + summarising) / threads
}
