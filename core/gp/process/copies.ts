import type { Sample } from '../../analysis/sample'

const MIN_DISTINCT_ROWS = 5

/** A hash of each row's inputs, which brings tied rows together without sorting on every column. */
function hashRows({ predictors, rows }: Sample): Int32Array {
  const hashes = new Int32Array(rows.length)
  const value = new Float64Array(1)
  const words = new Int32Array(value.buffer)
  for (const { values } of predictors) {
    for (let i = 0; i < hashes.length; i++) {
      value[0] = values[i] + 0
      const mixed = Math.imul(Math.imul(hashes[i] ^ words[0], 0x9e3779b1) ^ words[1], 0x85ebca6b)
      hashes[i] = mixed ^ (mixed >>> 15)
    }
  }
  return hashes
}

/**
 * If rows with the same inputs always have the same response, they would prove that there is no noise at all, and the
 * fit would pass through every point. They are far more likely to be copies, and if the response really is noise-free
 * they add nothing. So this gives the positions of the rows without their copies, or undefined to keep all.
 */
export function withoutCopies(sample: Sample): Int32Array | undefined {
  const { predictors, response } = sample
  const hashes = hashRows(sample)
  const slots = new Int32Array(2 ** Math.ceil(Math.log2(2 * hashes.length))).fill(-1)
  const tied = (a: number, b: number): boolean =>
    hashes[a] === hashes[b] && predictors.every(({ values }) => values[a] === values[b])
  const kept: number[] = []
  for (let i = 0; i < hashes.length; i++) {
    let slot = hashes[i] & (slots.length - 1)
    while (slots[slot] >= 0 && !tied(slots[slot], i)) slot = (slot + 1) & (slots.length - 1)
    if (slots[slot] < 0) kept.push((slots[slot] = i))
    else if (response.values[slots[slot]] !== response.values[i]) return undefined
  }
  return kept.length < hashes.length && kept.length >= MIN_DISTINCT_ROWS ? Int32Array.from(kept) : undefined
}
