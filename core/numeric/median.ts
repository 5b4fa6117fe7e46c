/** Moves the `rank`-th smallest value to that index, with none larger before it (Hoare's selection). */
function select(values: Float64Array, rank: number): number {
  for (let low = 0, high = values.length - 1; low < high;) {
    const pivot = values[rank]
    let [i, j] = [low, high]
    while (i <= j) {
      while (values[i] < pivot) i++
      while (values[j] > pivot) j--
      if (i > j) break
      const swapped = values[i]
      values[i++] = values[j]
      values[j--] = swapped
    }
    if (j < rank) low = i
    if (rank < i) high = j
  }
  return values[rank]
}

/** Of finite values, which it reorders. Several times quicker than sorting them. */
export function medianInPlace(values: Float64Array): number {
  const middle = values.length >> 1
  const upper = select(values, middle)
  if (values.length % 2 === 1) return upper
  let lower = -Infinity
  for (let i = 0; i < middle; i++) if (values[i] > lower) lower = values[i]
  return lower / 2 + upper / 2
}
