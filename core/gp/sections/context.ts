import { formatAt } from '../../analysis/digits'
import type { SectionDefinition } from '../../analysis/engine'
import { levelCountsOf } from '../../analysis/sample'
import { byLargest } from '../../numeric/arrays'
import type { Axis } from '../../report/figure'
import { withTrueMinus } from '../../report/format'
import { extent } from '../../report/thin'
import type { GpAnalysis } from '../analysis'
import type { GpContext, GpFit } from '../method'
import type { Draw, Model } from '../model/model'

export type GpSection<Fit = GpFit> = SectionDefinition<GpAnalysis, Fit>

/** What a section draws on that serves every method. */
export interface ModelContext extends GpContext {
  model: Model
  /** Each input's share of the explained variation. */
  shares(): Float64Array
}

export type ModelSection = Omit<GpSection, 'build'> & { build(context: ModelContext): ReturnType<GpSection['build']> }

/** The most levels of a factor that a figure shows: the commonest. */
const MAX_LEVELS = 24

/** Values of one input to draw something at, and the axis to draw it on. */
export interface Grid {
  values: number[]
  axis: Axis
  /** Levels that are not shown. */
  omitted: number
}

function levelGrid(name: string, codes: Float64Array, levels: string[]): Grid {
  const counts = levelCountsOf({ values: codes, levels })
  const present = byLargest(counts).filter((code) => counts[code] > 0)
  const values = present.slice(0, MAX_LEVELS).sort((a, b) => a - b)
  return {
    values,
    axis: { label: name, categories: values.map((code) => levels[code]) },
    omitted: present.length - values.length,
  }
}

export const EFFECT_POINTS = { least: 17, most: 100 }

/** A number gets more points the more length scales its range spans. */
export function gridOf(
  { model }: Pick<ModelContext, 'model'>,
  input: number,
  points: { least: number; most: number },
): Grid {
  const { name, values, levels, scale, date } = model.problem.inputs[input]
  if (levels) return levelGrid(name, values, levels)
  const [min, max] = extent(values)
  // Nothing lies between the values of an indicator, so no curve joins them.
  if (!date && min < max && values.every((value) => value === min || value === max)) {
    const textOf = (end: number): string =>
      Number.isInteger(end) ? withTrueMinus(String(end)) : formatAt(end, max - min)
    return { values: [min, max], axis: { label: name, categories: [min, max].map(textOf) }, omitted: 0 }
  }
  // With more signal and more rows, a Matérn 5/2 fit follows detail finer than its length scale, by their sixth root.
  const detail = ({ theta, inputs, g }: Draw): number =>
    (theta[inputs.indexOf(input)] ?? 0) * (1 + g * values.length) ** (1 / 6)
  const frequency = model.draws.reduce((sum, draw) => sum + draw.weight * detail(draw), 0)
  const count = Math.round(Math.min(points.least + (2.5 * frequency * (max - min)) / scale, points.most))
  return {
    values: Array.from({ length: count }, (_, k) => min + (max - min) * (k / (count - 1))),
    axis: { label: name, min, max, ...(date && { date }) },
    omitted: 0,
  }
}

/** The input that the user chose by name, or else the first of `ranked`. */
export const chosenInput = ({ problem }: Model, ranked: number[], name?: string): number =>
  ranked.find((j) => problem.inputs[j].name === name) ?? ranked[0]

const MAX_OPTIONS = 50

export const inputOptions = ({ problem }: Model, ranked: number[]): { value: string; label: string }[] =>
  ranked.slice(0, MAX_OPTIONS).map((j) => ({ value: problem.inputs[j].name, label: problem.inputs[j].name }))
