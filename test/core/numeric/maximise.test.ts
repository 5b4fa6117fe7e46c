import { expect, it } from 'vitest'
import { maximise } from '../../../core/numeric/maximise'

const rosenbrock = ([x, y]) => ({
  value: -((1 - x) ** 2) - 100 * (y - x * x) ** 2,
  gradient: Float64Array.of(2 * (1 - x) + 400 * x * (y - x * x), -200 * (y - x * x)),
})
const gaussNewton = ([x]) => [Float64Array.of(2 + 800 * x * x, -400 * x), Float64Array.of(-400 * x, 200)]

it.each([false, true])('follows a curved valley, with curvature %s', (curved) => {
  const objective = (x) => ({ ...rosenbrock(x), curvature: curved ? gaussNewton(x) : undefined })
  const { x, converged } = maximise(objective, [-1.2, 1], { tolerance: 1e-14, maxEvaluations: 1000 })
  expect(converged).toBe(true)
  for (const value of x) expect(value).toBeCloseTo(1, 4)
})

it('stops at a bound', () => {
  const { x } = maximise(rosenbrock, [0, 0], { upper: [0.5, 9], tolerance: 1e-14 })
  expect(x[0]).toBe(0.5)
  expect(x[1]).toBeCloseTo(0.25, 6)
})

it('steps back from where the objective is undefined', () => {
  const objective = ([x]) =>
    x > 0 ? { value: Math.log(x) - 10 * x, gradient: Float64Array.of(1 / x - 10) } : undefined
  expect(maximise(objective, [0.5], { tolerance: 1e-14 }).x[0]).toBeCloseTo(0.1, 6)
  expect(maximise(objective, [-1])).toBeUndefined()
})
