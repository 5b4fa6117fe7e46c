import type { Sample } from '../../analysis/sample'
import { meanAndNorm } from '../../numeric/moments'
import { columnValues } from '../design/columns'
import type { LinearFit } from '../fit'

/** One level of a factor. */
export interface Level {
  factor: string
  name: string
  rows: number
  /** The mean row of the design if every row had this level, less the mean row as it is. */
  multipliers: Float64Array
}

export function levelsOf(sample: Sample, { reduction: { design, scaling } }: LinearFit, factor: number): Level[] {
  const { name, levels: names, values } = sample.predictors[factor]
  const levels = names!.map((level) => ({
    factor: name,
    name: level,
    rows: 0,
    multipliers: new Float64Array(design.columns.length),
  }))
  for (const code of values) levels[code].rows++
  const [predictors, scratch] = [
    sample.predictors.map((predictor) => predictor.values),
    new Float64Array(values.length),
  ]
  design.columns.forEach((column, j) => {
    const own = column.parts.find(({ predictor }) => predictor === factor)
    if (!own) return
    const rest = { ...column, parts: column.parts.filter((part) => part !== own) }
    const meanOfRest =
      rest.parts.length > 0
        ? meanAndNorm(columnValues(rest, predictors, 0, values.length, scratch), sample.weights?.values).mean
        : 1
    levels.forEach((level, code) => (level.multipliers[j] = (code === own.level ? meanOfRest : 0) - scaling.means[j]))
  })
  return levels
}

/** The factors with more than one level whose main effects are among `terms`, in that order. */
export function factorsIn(sample: Sample, { space: { design } }: LinearFit, terms: number[]): number[] {
  const predictors = terms
    .flatMap((term) => (design.terms[term].parents.length > 0 ? [] : design.terms[term].columns))
    .map((column) => design.columns[column].parts[0].predictor)
  return [...new Set(predictors)].filter((predictor) => (sample.predictors[predictor].levels?.length ?? 0) > 1)
}

/** As “North for region”: of each factor, the level that has no coefficient. */
export function referenceLevels(sample: Sample, { space: { design } }: LinearFit): string[] {
  const coded = sample.predictors.map(({ levels }) => levels && new Set<number | undefined>())
  for (const { parts } of design.columns) coded[parts[0].predictor]?.add(parts[0].level)
  return sample.predictors.flatMap(({ name, levels = [] }, predictor) =>
    levels.length > 1 ? `${levels.find((_, level) => !coded[predictor]!.has(level))} for ${name}` : [],
  )
}
