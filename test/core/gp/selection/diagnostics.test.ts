import { expect, test } from 'vitest'
import { convergenceOf, errorOfMean } from '../../../../core/gp/selection/diagnostics'
import { inclusionOf, monitorsOf, rankSets, verdictOn } from '../../../../core/gp/selection/summary'
import { createRandom } from '../../../../core/numeric/random'

/** Four stationary autoregressions with variance 1, whose effective size is their length times (1 − ρ)/(1 + ρ). */
const autoregressions = (rho, length) =>
  [0, 1, 2, 3].map((chain) => {
    const random = createRandom(1, chain)
    let x = random.normal()
    return Float64Array.from({ length }, () => (x = rho * x + Math.sqrt(1 - rho * rho) * random.normal()))
  })

test.each([0, 0.5, 0.9])('the effective size and error of an autoregression with ρ = %s are those of theory', (rho) => {
  const chains = autoregressions(rho, 4000)
  const size = (16_000 * (1 - rho)) / (1 + rho)
  const { rHat, effectiveSize } = convergenceOf(chains)
  expect(rHat).toBeLessThan(1.01)
  expect(Math.abs(effectiveSize / size - 1)).toBeLessThan(0.2)
  expect(Math.abs(errorOfMean(chains) * Math.sqrt(size) - 1)).toBeLessThan(0.1)
})

test('R-hat sees one chain that stands apart, and a drift that all chains share', () => {
  const chains = autoregressions(0, 500)
  expect(convergenceOf(chains.map((chain, c) => chain.map((x) => x + +(c === 0)))).rHat).toBeGreaterThan(1.08)
  expect(convergenceOf(chains.map((chain) => chain.map((x, i) => x + i / 250))).rHat).toBeGreaterThan(1.08)
})

test('the figures depend on ranks alone', () => {
  const chains = autoregressions(0.5, 200)
  expect(convergenceOf(chains.map((chain) => chain.map((x) => Math.exp(5 * x))))).toEqual(convergenceOf(chains))
})

test('chains that are stuck on different sets disagree, and the error says by how much', () => {
  const chains = autoregressions(0, 200).map((series, c) =>
    Array.from(series, (x) => ({ inputs: c === 0 ? [2, 0] : [0, 1], theta: [1, 1], g: Math.exp(x), logLikelihood: x })),
  )
  const inclusion = inclusionOf(chains, 4)
  expect(inclusion.map(({ probability }) => probability)).toEqual([1, 0.75, 0.25, 0])
  expect(inclusion[1].range).toEqual([0, 1])
  expect(inclusion[1].error).toBeGreaterThan(0.15)
  expect(rankSets(chains)).toMatchObject([
    { inputs: [0, 1], probability: 0.75 },
    { inputs: [0, 2], probability: 0.25 },
  ])
  expect(verdictOn(monitorsOf(chains, []))).toBe('agree')
  expect(verdictOn(monitorsOf(chains, []), inclusion)).toBe('disagree')
})
