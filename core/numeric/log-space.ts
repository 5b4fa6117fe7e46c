import gammaln from '@stdlib/math-base-special-gammaln'

export function logSumExp(logs: ArrayLike<number>): number {
  let largest = -Infinity
  for (let i = 0; i < logs.length; i++) largest = Math.max(largest, logs[i])
  if (!Number.isFinite(largest)) return largest
  let sum = 0
  for (let i = 0; i < logs.length; i++) sum += Math.exp(logs[i] - largest)
  return largest + Math.log(sum)
}

/** Probabilities in proportion to the exponentials of `logs`. */
export function normaliseLogs(logs: ArrayLike<number>): Float64Array {
  const total = logSumExp(logs)
  return Float64Array.from(logs, (value) => Math.exp(value - total))
}

export const logBeta = (a: number, b: number): number => gammaln(a) + gammaln(b) - gammaln(a + b)

export const logChoose = (n: number, k: number): number => gammaln(n + 1) - gammaln(k + 1) - gammaln(n - k + 1)
