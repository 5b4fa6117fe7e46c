/** Enough points to show a scatter's shape, and few enough to draw at once. */
export const MAX_POINTS = 1000

const GRID = 16

export const pick = (values: ArrayLike<number>, indexes: number[]): number[] => indexes.map((index) => values[index])

/** At most `max` of the indexes below `count`, evenly spread, with the first and the last. */
export function evenIndexes(count: number, max = MAX_POINTS): number[] {
  const length = Math.min(count, max)
  return Array.from({ length }, (_, k) => (length === 1 ? 0 : Math.round((k * (count - 1)) / (length - 1))))
}

/** For sorted values, as in a Q-Q plot: at most `max` indexes, which keep both tails whole. */
export function tailIndexes(count: number, max = MAX_POINTS): number[] {
  if (count <= max) return evenIndexes(count, max)
  const tail = Math.floor(max / 10)
  const ends = Array.from({ length: tail }, (_, k) => k)
  const middle = evenIndexes(count - 2 * tail, max - 2 * tail).map((index) => index + tail)
  return [...ends, ...middle, ...ends.map((k) => count - tail + k)]
}

/** The least and greatest of the finite values. */
export function extent(values: ArrayLike<number>): [number, number] {
  let [low, high] = [Infinity, -Infinity]
  for (let i = 0; i < values.length; i++) {
    if (!Number.isFinite(values[i])) continue
    if (values[i] < low) low = values[i]
    if (values[i] > high) high = values[i]
  }
  return [low, high]
}

/**
 * At most `max` indexes of a scatter's points, in order. One point from every occupied cell of a grid keeps the
 * outliers, and a sample of the rest keeps the density.
 */
export function scatterIndexes(x: ArrayLike<number>, y: ArrayLike<number>, max = MAX_POINTS): number[] {
  const count = x.length
  if (count <= max) return evenIndexes(count, max)
  const side = Math.min(GRID, Math.floor(Math.sqrt(max / 2)))
  const [[left, right], [bottom, top]] = [extent(x), extent(y)]
  const [perX, perY] = [side / (right - left || 1), side / (top - bottom || 1)]
  const occupied = new Uint8Array(side * side)
  const kept = new Set<number>()
  for (let i = 0; i < count; i++) {
    const column = Math.min(side - 1, Math.floor((x[i] - left) * perX))
    const cell = column + side * Math.min(side - 1, Math.floor((y[i] - bottom) * perY))
    if (occupied[cell] !== 0) continue
    occupied[cell] = 1
    kept.add(i)
  }
  // Golden-ratio steps cannot fall in step with a period in the rows, as a fixed stride can.
  for (let k = 0; kept.size < max && k < 2 * max; k++) kept.add(Math.floor(((k * 0.6180339887498949) % 1) * count))
  return [...kept].sort((a, b) => a - b)
}

/** The coordinates of a `points` layer, thinned. */
export function thinPoints(x: ArrayLike<number>, y: ArrayLike<number>, max = MAX_POINTS): { x: number[]; y: number[] } {
  const indexes = scatterIndexes(x, y, max)
  return { x: pick(x, indexes), y: pick(y, indexes) }
}
