import erfcinv from '@stdlib/math-base-special-erfcinv'

export const normalQuantile = (probability: number): number => -Math.SQRT2 * erfcinv(2 * probability)
