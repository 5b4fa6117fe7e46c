/** Chebyshev points on (0, 1): interpolating at them is nearly the best that a polynomial can do. */
export const chebyshevPoints = (count: number): number[] =>
  Array.from({ length: count }, (_, i) => Math.sin((Math.PI * (i + 0.5)) / (2 * count)) ** 2)

/** Replaces `values`, given at `points`, with the coefficients of the polynomial through them, constant first. */
export function interpolate(points: number[], values: Float64Array): void {
  // Björck and Pereyra (1970): divided differences, then Newton's form multiplied out.
  const last = points.length - 1
  for (let order = 1; order <= last; order++) {
    for (let i = last; i >= order; i--) values[i] = (values[i] - values[i - 1]) / (points[i] - points[i - order])
  }
  for (let order = last - 1; order >= 0; order--) {
    for (let i = order; i < last; i++) values[i] -= points[order] * values[i + 1]
  }
}
