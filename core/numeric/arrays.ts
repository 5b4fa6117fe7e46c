export const clamp = (value: number, least: number, most: number): number => Math.min(Math.max(value, least), most)

export function sumOf(values: ArrayLike<number>): number {
  let sum = 0
  for (let i = 0; i < values.length; i++) sum += values[i]
  return sum
}

export const meanOf = (values: ArrayLike<number>): number => sumOf(values) / values.length

/** The numbers from `from` up to, but without, `to`. */
export function range(from: number, to: number): Int32Array {
  const numbers = new Int32Array(to - from)
  for (let i = 0; i < numbers.length; i++) numbers[i] = from + i
  return numbers
}

export const evenSteps = (from: number, to: number, count: number): number[] =>
  Array.from({ length: count }, (_, i) => from + ((to - from) * i) / (count - 1))

/** Steps that are even on a log axis. */
export const geometricSteps = (from: number, to: number, count: number): number[] =>
  evenSteps(Math.log(from), Math.log(to), count).map(Math.exp)

/** The indexes of all the values, the largest first. */
export const byLargest = (values: ArrayLike<number>): number[] =>
  Array.from(values, (_, index) => index).sort((a, b) => values[b] - values[a])

/** The first few of `byLargest`, without sorting them all. NaN is passed over. */
export function largest(values: ArrayLike<number>, count: number): number[] {
  const kept: number[] = []
  for (let i = 0; i < values.length; i++) {
    if (!(values[i] > (kept.length < count ? -Infinity : values[kept[count - 1]]))) continue
    kept.push(i)
    kept.sort((a, b) => values[b] - values[a]).splice(count)
  }
  return kept
}
