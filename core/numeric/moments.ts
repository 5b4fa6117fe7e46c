/** The count, mean and standard deviation of the finite values. */
export function moments(values: Float64Array): { count: number; mean: number; sd: number } {
  let [count, sum, squares] = [0, 0, 0]
  for (let i = 0; i < values.length; i++) {
    if (!Number.isFinite(values[i])) continue
    count++
    sum += values[i]
  }
  const mean = sum / count
  for (let i = 0; i < values.length; i++) if (Number.isFinite(values[i])) squares += (values[i] - mean) ** 2
  return { count, mean, sd: Math.sqrt(squares / (count - 1)) }
}

/** The weighted mean, and the root of the weighted sum of squares about it. A constant has a norm of exactly 0. */
export function meanAndNorm(x: Float64Array, weights?: Float64Array): { mean: number; norm: number } {
  // Measuring from the first value, in units of the range, survives large offsets and extreme units.
  const origin = x[0]
  let [sum, total, range] = [0, 0, 0]
  for (let i = 0; i < x.length; i++) {
    const weight = weights ? weights[i] : 1
    const offset = x[i] - origin
    sum += weight * offset
    total += weight
    if (Math.abs(offset) > range) range = Math.abs(offset)
  }
  const mean = origin + sum / total
  if (range === 0) return { mean, norm: 0 }
  const inverseRange = 1 / range
  let squares = 0
  for (let i = 0; i < x.length; i++) {
    const deviation = (x[i] - mean) * inverseRange
    squares += (weights ? weights[i] : 1) * deviation * deviation
  }
  return { mean, norm: range * Math.sqrt((squares * x.length) / total) }
}
