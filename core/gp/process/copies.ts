import type { Sample } from '../../analysis/sample'
import type { Runtime } from '../../runtime'
import { onRows } from '../model/problem'
import { DEFAULT_PRIOR } from './parameters'
import { climb, TOLERANCE, type Mode, type Surface } from './search'

// If rows with the same inputs always have the same response, they seem to prove that there is no noise at all, and the
// fit passes through every point. They are far more likely to be copies, and if the response really is noise-free they
// add nothing. So copies are set aside, unless they are few and change nothing.

const MIN_DISTINCT_ROWS = 5
/** As a share of the rows, for copies, or of the copies, for true replicates. */
export const FEW = 0.05
/** In the log of the noise variance. */
const HARMLESS_CHANGE = 0.4

/** The positions of the rows that repeat no earlier one, found by hashing. */
function firstOccurrences(columns: Float64Array[]): number[] {
  const hashes = new Int32Array(columns[0].length)
  const value = new Float64Array(1)
  const words = new Int32Array(value.buffer)
  for (const column of columns) {
    for (let i = 0; i < hashes.length; i++) {
      // Adding 0 turns −0 into 0.
      value[0] = column[i] + 0
      const mixed = Math.imul(Math.imul(hashes[i] ^ words[0], 0x9e3779b1) ^ words[1], 0x85ebca6b)
      hashes[i] = mixed ^ (mixed >>> 15)
    }
  }
  const slots = new Int32Array(2 ** Math.ceil(Math.log2(2 * hashes.length))).fill(-1)
  const same = (a: number, b: number): boolean =>
    hashes[a] === hashes[b] && columns.every((column) => column[a] === column[b])
  const firsts: number[] = []
  for (let i = 0; i < hashes.length; i++) {
    let slot = hashes[i] & (slots.length - 1)
    while (slots[slot] >= 0 && !same(slots[slot], i)) slot = (slot + 1) & (slots.length - 1)
    if (slots[slot] < 0) firsts.push((slots[slot] = i))
  }
  return firsts
}

/** The positions of the rows without their copies, or undefined if there are none, or true replicates show the noise. */
export function withoutCopies({ predictors, response }: Sample): Int32Array | undefined {
  const inputs = predictors.map(({ values }) => values)
  const distinct = firstOccurrences([...inputs, response.values])
  const copies = response.values.length - distinct.length
  if (copies === 0 || distinct.length < MIN_DISTINCT_ROWS) return undefined
  const replicates = distinct.length - firstOccurrences(inputs).length
  return replicates <= FEW * Math.min(copies, distinct.length) ? Int32Array.from(distinct) : undefined
}

/** Whether the noise at a peak found on all rows is about the same without the copies. */
export function copiesAreHarmless(
  { problem, layout }: Surface,
  peak: Mode,
  distinct: Int32Array,
  runtime: Runtime,
): boolean {
  const without = { problem: onRows(problem, distinct), layout, prior: DEFAULT_PRIOR }
  const moved = climb(without, peak.x, TOLERANCE.rough, runtime)
  return !moved || Math.abs(Math.log(moved.noiseVariance / peak.noiseVariance)) < HARMLESS_CHANGE
}
