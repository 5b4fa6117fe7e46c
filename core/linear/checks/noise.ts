import gammaln from '@stdlib/math-base-special-gammaln'
import { evenSteps } from '../../numeric/arrays'
import { columnsFrom, figureBlock, paragraph } from '../../report/blocks'
import { decimalsBySpread } from '../../report/cells'
import { formatNumber, formatPercent } from '../../report/format'
import { extent } from '../../report/thin'
import type { Posterior } from '../posterior/posterior'
import type { LinearSection } from '../sections/context'
import { area } from '../sections/curves'
import { summaryColumns } from '../sections/estimates'
import { shownPosterior } from '../sections/shown-posterior'

const GRID = 2000
const POINTS = 100
/** Components this close, in SDs of log σ, are merged. */
const MERGED = 0.05

/** σ² is inverse gamma (df/2, `rate`). */
interface Component {
  weight: number
  df: number
  rate: number
}

/** The posterior of σ, in the response's units and for a row of the mean weight. */
export interface Noise {
  mean: number
  sd: number
  density(sigma: number): number
  quantile(probability: number): number
}

function componentsOf({ models }: Posterior): Component[] {
  const merged = new Map<string, Component>()
  for (const { weight: modelWeight, df, r, nodes } of models) {
    for (const { weight: nodeWeight, u } of nodes) {
      const [weight, rate] = [modelWeight * nodeWeight, (u + (1 - u) * r) / 2]
      const key = `${df} ${Math.round((Math.log(rate) * Math.sqrt(df / 2)) / MERGED)}`
      const sum = merged.get(key) ?? { weight: 0, df, rate: 0 }
      merged.set(key, { weight: sum.weight + weight, df, rate: sum.rate + weight * rate })
    }
  }
  return [...merged.values()]
    .filter(({ weight }) => weight > 0)
    .map(({ weight, df, rate }) => ({ weight, df, rate: rate / weight }))
}

function noiseOf(posterior: Posterior): Noise {
  const { unit } = posterior.fit.reduction.response
  const components = componentsOf(posterior)
  const logConstants = components.map(({ weight, df }) => Math.log(2 * weight) - gammaln(df / 2))
  const densityOfLog = (logSigma: number): number =>
    components.reduce((sum, { df, rate }, i) => {
      const z = rate * Math.exp(-2 * logSigma)
      return sum + Math.exp(logConstants[i] + (df / 2) * Math.log(z) - z)
    }, 0)
  const moment = (power: number): number =>
    components.reduce((sum, { weight, df, rate }) => {
      const ratio = df > power ? Math.exp(gammaln((df - power) / 2) - gammaln(df / 2)) : Infinity
      return sum + weight * rate ** (power / 2) * ratio
    }, 0)

  // With few degrees of freedom the upper tail of log σ falls only exponentially.
  const reach = components.flatMap(({ weight, df, rate }) => {
    const [centre, sd] = [Math.log((2 * rate) / df) / 2, Math.sqrt(0.5 / df)]
    return weight > 1e-9 ? [centre - 6 * sd, centre + 6 * sd + 14 / df] : []
  })
  const grid = evenSteps(...extent(reach), GRID)
  const heights = grid.map(densityOfLog)
  let total = 0
  const below = heights.map((height, i) => (total += i > 0 ? height + heights[i - 1] : 0))
  const [mean, meanSquare] = [moment(1), moment(2)]
  return {
    mean: unit * mean,
    sd: meanSquare < Infinity ? unit * Math.sqrt(Math.max(meanSquare - mean * mean, 0)) : Infinity,
    density: (sigma) => densityOfLog(Math.log(sigma / unit)) / sigma,
    quantile(probability) {
      const at = below.findIndex((mass) => mass >= probability * total)
      const share = (probability * total - below[at - 1]) / (below[at] - below[at - 1])
      return unit * Math.exp(grid[at - 1] + share * (grid[at] - grid[at - 1]))
    },
  }
}

export const noiseSection: LinearSection = {
  id: 'noise',
  title: 'Posterior of σ',
  onDemand: 'How far the response scatters around the model.',
  viewKeys: ['coefficientsOf', 'level'],
  build(context) {
    const { sample, fit, analysis } = context
    const { level } = analysis.view
    const { posterior, name } = shownPosterior(context)
    const { mean, sd, density, quantile } = noiseOf(posterior)
    const [lower, median, upper] = [(1 - level) / 2, 0.5, (1 + level) / 2].map(quantile)
    const response = sample.response.name
    const plainSd = fit.reduction.response.norm / Math.sqrt(fit.reduction.rows - 1)
    const x = evenSteps(quantile(0.0002), Math.min(quantile(0.9995), Math.max(5 * median, upper)), POINTS)
    const rows = [{ summary: { mean, sd, lower, upper } }]
    const interval = `${formatPercent(level)} interval`
    return [
      paragraph(
        `Around ${name}, ${response} scatters with a standard deviation σ of about ${formatNumber(median)} (${interval} ${formatNumber(lower)} to ${formatNumber(upper)})${sample.weights ? ', for a row of the mean weight' : ''}. Around its own mean, it scatters by ${formatNumber(plainSd)}.`,
      ),
      {
        type: 'table',
        id: 'sigma',
        title: 'The standard deviation of the errors',
        caption: `In the units of ${response}. No prediction of a single row can be more precise than σ.`,
        columns: columnsFrom(rows, [
          ['Parameter', 'text', () => 'σ'],
          ['Median', 'number', () => median, { decimals: decimalsBySpread([sd]) }],
          ...summaryColumns(rows, level),
        ]),
      },
      figureBlock({
        id: 'sigma',
        title: 'Posterior of σ',
        caption: `The dashed lines bound the ${interval}.`,
        x: { label: `σ, in the units of ${response}` },
        y: { label: 'Density', min: 0 },
        layers: [
          ...area(x, x.map(density)),
          { mark: 'rule', axis: 'x', at: lower },
          { mark: 'rule', axis: 'x', at: upper },
        ],
      }),
    ]
  },
}
