/** Tells in which third of `values` one of them lies. Equal values stay together, so a third may be empty. */
export function thirdsOf(values: ArrayLike<number>): (value: number) => 0 | 1 | 2 {
  const sorted = Float64Array.from(values).sort()
  const [low, high] = [sorted[Math.floor(sorted.length / 3)], sorted[Math.floor((2 * sorted.length) / 3)]]
  return (value) => (value < low || value === sorted[0] ? 0 : value < high ? 1 : 2)
}
