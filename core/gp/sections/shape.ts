import { formatAt } from '../../analysis/digits'
import { dateText } from '../../data/table'
import { meanOf } from '../../numeric/arrays'
import { extent } from '../../report/thin'
import type { GpContext } from '../method'
import { effectsOf, type Setting } from '../model/effects'
import type { Model } from '../model/model'
import { EFFECT_POINTS, gridOf } from './context'

/** A rise or fall counts if it is this share of the whole effect, and this many of the effect's typical SDs. */
const CLEAR = { share: 0.1, sds: 4 }

/** Where each rise or fall of more than `least` ends, in order. */
export function runsOf(values: ArrayLike<number>, least: number): { rises: boolean; end: number }[] {
  const runs: ReturnType<typeof runsOf> = []
  let [low, high] = [values[0], values[0]]
  for (let k = 1; k < values.length; k++) {
    const [value, last] = [values[k], runs.at(-1)]
    if (last) low = high = values[last.end]
    if (last && (last.rises ? value > high : value < low)) last.end = k
    else if (value > low + least || value < high - least) runs.push({ rises: value > low + least, end: k })
    low = Math.min(low, value)
    high = Math.max(high, value)
  }
  return runs
}

/**
 * How the response moves with one numeric input, which explains a share `explained` of its variance. There is nothing to
 * say if the effect is too uncertain, or the input acts mostly through interactions.
 */
export function shapeSentence(
  { sample, runtime }: GpContext,
  model: Model,
  input: number,
  explained: number,
): string | undefined {
  const { name, levels, date } = model.problem.inputs[input]
  if (levels) return undefined
  const { values } = gridOf({ model }, input, EFFECT_POINTS)
  const settings = values.map((value): Setting => [[input, value]])
  const { mean, sd } = effectsOf(model, settings, 0.95, runtime)
  const [low, high] = extent(mean)
  const runs = runsOf(mean, Math.max(CLEAR.share * (high - low), CLEAR.sds * meanOf(sd)))
  if (runs.length === 0 || high - low < Math.sqrt(explained) * model.problem.response.scale) return undefined
  const lead = `As ${name} increases, the mean ${sample.response.name}`
  if (runs.length > 3) return `${lead} rises and falls several times.`
  const near = (k: number): string =>
    date ? dateText(Math.round(values[k])) : formatAt(values[k], values.at(-1)! - values[0])
  const moves = runs.map(
    ({ rises, end }, k) => `${rises ? 'rises' : 'falls'}${k < runs.length - 1 ? ` until about ${near(end)}` : ''}`,
  )
  return `${lead} ${moves.join(', then ')}.`
}
