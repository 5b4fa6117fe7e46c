// Model averaging the slow and obvious way: every model by Gram-Schmidt on the rows, every g on a plain grid.
import tCdf from '@stdlib/stats-base-dists-t-cdf'
import { sum } from '../../support/arithmetic'

const inner = (a, b) => a.reduce((total, value, i) => total + value * b[i], 0)
export const centred = (x, w = x.map(() => 1)) => {
  const mean = inner(x, w) / sum(w)
  return x.map((value) => value - mean)
}
export const times = (a, b) => a.map((value, i) => value * b[i])
export const indicators = (cells) =>
  [...new Set(cells)]
    .sort()
    .slice(1)
    .map((level) => cells.map((cell) => +(cell === level)))

/** Q, and the rows of R⁻¹ by column of Q. Nothing if a column is singular. */
function orthogonalise(columns) {
  const [q, inverse] = [[], []]
  for (const [j, column] of columns.entries()) {
    let [v, recipe] = [column, columns.map((_, a) => +(a === j))]
    let centredSquares = inner(v, v)
    q.forEach((other, a) => {
      const along = inner(other, v)
      v = v.map((value, i) => value - along * other[i])
      recipe = recipe.map((value, i) => value - along * inverse[a][i])
      if (a === 0) centredSquares = inner(v, v)
    })
    const length = Math.sqrt(inner(v, v))
    if (!(length ** 2 > 1e-10 * centredSquares) || length ** 2 < 1e-24 * inner(column, column)) return undefined
    q.push(v.map((value) => value / length))
    inverse.push(recipe.map((value) => value / length))
  }
  return { q, inverse }
}

/** Values of g with their prior masses. */
function gridOf({ kind, g, scale = 1, a = 3 }, n, columns, f) {
  if (kind === 'fixed') return [[g, 1]]
  if (kind === 'empirical-local') return [[Math.max(f - 1, 0), 1]]
  const lower = kind === 'robust' ? (1 + n) / (columns + 1) - 1 : 0
  const density = {
    'zellner-siow': (x) => Math.sqrt((scale ** 2 * n) / 2 / Math.PI) * x ** -1.5 * Math.exp(-(scale ** 2 * n) / 2 / x),
    'hyper-g': (x) => ((a - 2) / 2) * (1 + x) ** (-a / 2),
    'hyper-g/n': (x) => ((a - 2) / 2 / n) * (1 + x / n) ** (-a / 2),
    robust: (x) => 0.5 * Math.sqrt((1 + n) / (columns + 1)) * (1 + x) ** -1.5,
  }[kind]
  const step = 0.25
  return Array.from({ length: 360 }, (_, i) => Math.exp(-30 + i * step)).map((x) => [
    lower + x,
    density(lower + x) * x * step,
  ])
}

/**
 * `terms` have a `name`, `columns` and optionally `parents` and a `role`. `weight(size, p)` is the model prior. Each
 * model gets its `prior`, `posterior` and `logBayesFactor`.
 */
export function slowAverage({ y, terms, prior, weight, w = y.map(() => 1) }) {
  const n = y.length
  const weighted = (x) => x.map((value, i) => value * Math.sqrt((w[i] * n) / sum(w)))
  const [free, flat, forced] = [undefined, 'flat', 'forced'].map((role) => terms.filter((term) => term.role === role))
  const flatCount = 1 + flat.flatMap(({ columns }) => columns).length
  const response = weighted(y)
  const models = []
  for (let bits = 0; bits < 2 ** free.length; bits++) {
    const chosen = free.filter((_, j) => (bits >> j) & 1)
    const held = [...flat, ...forced, ...chosen]
    const names = held.map(({ name }) => name)
    const raw = held.flatMap(({ columns }) => columns)
    const mass = weight(chosen.length, free.length)
    if (!mass || raw.length > n - 2 || held.some(({ parents = [] }) => parents.some((name) => !names.includes(name))))
      continue
    const basis = orthogonalise([y.map(() => 1), ...raw].map(weighted))
    if (!basis) continue
    const effects = basis.q.map((q) => inner(q, response))
    const left = (count) =>
      sum(
        response.map(
          (value, i) =>
            (value -
              inner(
                effects.slice(0, count),
                basis.q.map((q) => q[i]),
              )) **
            2,
        ),
      )
    const [sst, rss, k, df] = [left(flatCount), left(effects.length), effects.length - flatCount, n - flatCount]
    const grid = k === 0 ? [[0, 1]] : gridOf(prior, n, raw.length, (sst - rss) / k / (rss / (df - k)))
    const logs = grid.map(
      ([g, dg]) => Math.log(dg) + ((df - k) / 2) * Math.log1p(g) - (df / 2) * Math.log1p((g * rss) / sst),
    )
    const peak = Math.max(...logs)
    const total = sum(logs.map((log) => Math.exp(log - peak)))
    const nodes = grid
      .map(([g], i) => ({ g, share: Math.exp(logs[i] - peak) / total }))
      .filter(({ share }) => share > 1e-14)
    models.push({
      names,
      size: chosen.length,
      raw,
      mass,
      basis,
      effects,
      sst,
      rss,
      df,
      nodes,
      log: peak + Math.log(total),
    })
  }
  const peak = Math.max(...models.map(({ log }) => log))
  const [priors, evidence] = [
    sum(models.map(({ mass }) => mass)),
    sum(models.map((m) => m.mass * Math.exp(m.log - peak))),
  ]
  for (const model of models) {
    model.prior = model.mass / priors
    model.posterior = (model.mass * Math.exp(model.log - peak)) / evidence
    model.logBayesFactor = model.log - models[0].log
  }

  /** The posterior of `intercept` · α + Σ `multiplier(column)` · β, plus an error of variance `noise` · σ². */
  function estimate(intercept, multiplier, noise = 0) {
    const parts = models.flatMap(({ raw, basis, effects, sst, rss, df, nodes, posterior }) => {
      const loads = basis.inverse.map((recipe) => inner(recipe, [intercept, ...raw.map(multiplier)]))
      const [centres, spreads] = [effects, loads].map((other) => times(loads, other))
      const split = (values) => [sum(values.slice(0, flatCount)), sum(values.slice(flatCount))]
      const [[flatCentre, centre], [flatSpread, spread]] = [split(centres), split(spreads)]
      return nodes.map(({ g, share }) => {
        const s = g / (1 + g)
        const squared = ((sst / (1 + g) + s * rss) / df) * (flatSpread + s * spread + noise)
        return { weight: posterior * share, centre: flatCentre + s * centre, scale: Math.sqrt(squared), df }
      })
    })
    const mean = sum(parts.map((part) => part.weight * part.centre))
    const variance = sum(
      parts.map(({ weight, centre, scale, df }) => weight * ((centre - mean) ** 2 + (scale ** 2 * df) / (df - 2))),
    )
    const weighty = parts.filter((part) => part.weight > 1e-9)
    const cdf = (x) =>
      sum(
        weighty.map(
          ({ weight, centre, scale, df }) => weight * (scale ? tCdf((x - centre) / scale, df) : +(x >= centre)),
        ),
      )
    return { mean, sd: Math.sqrt(variance), cdf }
  }

  const massOf = (field, test) => sum(models.filter(({ names }) => test(names)).map((model) => model[field]))
  return {
    models: models.toSorted((a, b) => b.posterior - a.posterior),
    free,
    estimate,
    massOf,
    logEvidence: peak + Math.log(evidence / priors),
  }
}

const factorial = (x) => (x <= 1 ? 1 : x * factorial(x - 1))
/** Beta-binomial(1, b), for a whole number b. */
export const betaBinomial = (b) => (size, p) => factorial(size) * factorial(p - size + b - 1)

export const numericTerms = (data) =>
  Object.entries(data)
    .filter(([name]) => name.startsWith('x'))
    .map(([name, values]) => ({ name, columns: [values] }))
