import { columnsFrom, figureBlock, finding, note, paragraph, reference, warning } from '../../../core/report/blocks'
import type { Figure } from '../../../core/report/figure'
import type { Block, Report, Section, TableBlock } from '../../../core/report/report'

export const range = (count) => Array.from({ length: count }, (_, k) => k)
const noise = (k) => Math.sin(k * k * 12.9898 + k) + Math.sin(k * 78.233)
const grid = (from, to, count = 100) => range(count).map((k) => from + ((to - from) * k) / (count - 1))

export const awkwardNames = [
  '=1+1',
  '<b>bold</b> & "quoted"',
  'Θερμοκρασία',
  'Давление',
  '売上高（百万円）',
  '인구밀도',
  'גיל המשתתף',
  '__proto__',
  'Household income before tax in the twelve months preceding the interview, adjusted',
  'gross_domestic_product_per_capita_at_purchasing_power_parity_2019',
]

export function coefficientTable(names, id = 'coefficients'): TableBlock {
  return {
    type: 'table',
    id,
    title: 'Coefficients',
    caption: 'Averaged over all models. The interval counts the point mass at zero.',
    marked: [1],
    columns: columnsFrom(names, [
      ['Term', 'text', (name) => name],
      ['P(incl.)', 'probability', () => 0.5],
      ['P(incl. | data)', 'probability', (_, k) => 1 / (1 + k * k * 0.1), { bar: true }],
      ['Inclusion BF', 'bayes-factor', (_, k) => 2000 / (1 + k) ** 4 - (k % 20) / 3],
      ['Mean', 'number', (_, k) => -1.5 * Math.cos(k) * 10 ** -(k % 3)],
      ['SD', 'number', (_, k) => 0.4 / (1 + (k % 7))],
      ['95% lower', 'number', (_, k) => (k % 4 ? noise(k) - 1 : 0)],
      ['95% upper', 'number', (_, k) => noise(k) + 120 / (1 + k * k)],
    ]),
  }
}

export function wideTable(columns, rows): TableBlock {
  return {
    type: 'table',
    id: 'wide',
    title: 'A wide table',
    caption: 'One column for each prior.',
    columns: [
      { label: 'Key', format: 'text', values: range(rows).map((row) => `key${row}`) },
      ...range(columns).map((j) => ({
        label: `Prior number ${j}`,
        format: 'number' as const,
        values: Float64Array.from(range(rows), (row) => 1000 * (j + 1) + row + 0.5),
      })),
    ],
  }
}

export function densityFigure(name, k): Figure {
  const x = grid(-0.4 * k - 1, 3).map((value) => value * 10 ** (1 - 2 * (k % 5)))
  const y = grid(-3.5, 3.5).map((z) => Math.exp((-z * z) / 2) * 10 ** (2 * (k % 5) - 1))
  return {
    id: `density-${k}`,
    title: name,
    x: {},
    y: { min: 0 },
    layers: [
      { mark: 'band', x, lower: x.map(() => 0), upper: y },
      { mark: 'line', x, y },
      { mark: 'spike', x: 0, probability: 1 - 1 / (1 + k * k * 0.1), tone: 'alert' },
    ],
  }
}

/** One figure of each kind that the engines draw. */
export function sampleFigures(names): Record<string, Figure> {
  const x = grid(0, 60)
  const curve = x.map((t) => 40 * Math.sin(t / 7))
  const shifted = (by) => curve.map((value) => value + by)
  const means = names.map((_, k) => noise(k))
  const figures: Record<string, Omit<Figure, 'id'>> = {
    inclusion: {
      title: 'Inclusion probabilities',
      caption: 'A bar that passes its circle is a predictor for which the data speak.',
      x: { label: 'Probability of inclusion', min: 0, max: 1 },
      y: { categories: names },
      layers: [
        { mark: 'bars', label: 'Posterior', values: names.map((_, k) => 1 / (1 + k * k * 0.1)) },
        {
          mark: 'points',
          label: 'Prior',
          x: names.map(() => 0.5),
          y: range(names.length),
          hollow: true,
          tone: 'muted',
        },
      ],
    },
    intervals: {
      title: 'Coefficient intervals',
      x: { label: 'Coefficient' },
      y: { categories: names },
      layers: [
        { mark: 'rule', axis: 'x', at: 0 },
        { mark: 'intervals', values: means, lower: means.map((m) => m - 0.6), upper: means.map((m) => m + 0.5) },
      ],
    },
    models: {
      title: 'The best models',
      x: { label: 'Rank', categories: range(30).map((k) => String(k + 1)) },
      y: { categories: names },
      layers: [
        {
          mark: 'heatmap',
          scale: 'diverging',
          valueLabel: 'Standardised coefficient',
          values: names.map((_, i) => range(30).map((j) => (noise(31 * i + j) > i / 8 - 1 ? means[i] : null))),
        },
      ],
    },
    size: {
      title: 'Model size',
      x: { label: 'Terms', categories: range(16).map(String) },
      y: { label: 'Probability' },
      layers: [
        { mark: 'bars', label: 'Prior', tone: 'muted', values: range(16).map(() => 1 / 16) },
        { mark: 'bars', label: 'Posterior', values: range(16).map((k) => 0.2 * Math.exp(-((k - 8) ** 2) / 8)) },
      ],
    },
    evidence: {
      title: 'Bayes factor against g',
      caption: 'A fixed g loses all its evidence as g grows.',
      x: { label: 'g', log: true },
      y: { label: 'Bayes factor', log: true },
      layers: [
        {
          mark: 'line',
          label: 'Fixed g',
          x: grid(-1, 9).map((e) => 10 ** e),
          y: grid(0, 4).map((t) => 10 ** (12 * Math.sin(t))),
        },
        { mark: 'line', label: 'Zellner-Siow', dashed: true, tone: 1, x: [0.1, 1e9], y: [1e10, 1e10] },
      ],
    },
    fit: {
      title: 'The fit',
      x: { label: 'Time (ms)' },
      y: { label: 'Acceleration (g)' },
      layers: [
        { mark: 'band', label: '95% prediction', x, lower: shifted(-30), upper: shifted(30) },
        { mark: 'band', label: '95% credible', x, lower: shifted(-9), upper: shifted(9) },
        { mark: 'line', thin: true, x, y: x.map((t, k) => curve[k] + 6 * Math.cos(t / 3)) },
        { mark: 'line', label: 'Mean', x, y: curve },
        { mark: 'points', label: 'Data', tone: 'muted', x, y: curve.map((value, k) => value + 12 * noise(k)) },
      ],
    },
    residuals: {
      title: 'Residuals against fit',
      x: { label: 'Fitted' },
      y: { label: 'Residual' },
      layers: [
        { mark: 'rule', axis: 'y', at: 0 },
        { mark: 'points', x: range(1000).map((k) => 2000 + 9 * noise(k)), y: range(1000).map((k) => noise(k + 5000)) },
      ],
    },
    surface: {
      title: 'Surface',
      x: { label: 'Wind', min: 2, max: 20 },
      y: { label: 'Temperature', min: 55, max: 97 },
      layers: [
        {
          mark: 'heatmap',
          scale: 'sequential',
          valueLabel: 'Ozone',
          values: grid(0, 3, 30).map((a) => grid(0, 3, 30).map((b) => 50 + 20 * a + 30 * Math.cos(b))),
        },
      ],
    },
    correlations: {
      title: 'Jointness',
      x: { categories: names },
      y: { categories: names },
      layers: [
        {
          mark: 'heatmap',
          scale: 'diverging',
          valueLabel: 'Correlation',
          values: names.map((_, i) => names.map((_, j) => noise(i * j) / 2)),
        },
      ],
    },
  }
  return Object.fromEntries(Object.entries(figures).map(([id, figure]) => [id, { id, ...figure }]))
}

export function sampleSections(names): Section[] {
  const figures = sampleFigures(names)
  const sections: Record<string, Block[]> = {
    Summary: [
      finding(
        'The data favour Θερμοκρασία and Давление, with a Bayes factor of 1.2 × 10⁴⁵. All 32,768 models were fitted exactly to 47 rows.',
      ),
      warning('The errors are clearly unequal, so the intervals may be too narrow.'),
    ],
    Coefficients: [
      coefficientTable(names),
      figureBlock(figures.inclusion),
      figureBlock(figures.intervals),
      {
        type: 'figures',
        perRow: 3,
        figures: names.map(densityFigure),
        caption: 'The stem is the probability of exactly zero.',
      },
    ],
    Models: [
      figureBlock(figures.models),
      figureBlock(figures.size, figures.evidence),
      figureBlock(figures.correlations),
    ],
    Fit: [figureBlock(figures.fit), figureBlock(figures.residuals, figures.surface), wideTable(14, 60)],
    Methods: [
      paragraph('Every subset of the predictors was fitted under the Zellner-Siow prior. '.repeat(6)),
      note('Intervals are equal-tailed.'),
      reference(
        'Liang, F., Paulo, R., Molina, G., Clyde, M. A. and Berger, J. O. (2008). Mixtures of g priors for Bayesian variable selection. Journal of the American Statistical Association 103, 410–423.',
      ),
    ],
  }
  return Object.entries(sections).map(([title, blocks]) => ({ id: title.toLowerCase(), title, blocks }))
}

export const reportOf = (...chapters: Section[][]): Report => ({
  title: 'Household survey',
  provenance: [
    { label: 'Data', value: 'survey.csv' },
    { label: 'SHA-256', value: '9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08' },
  ],
  chapters: chapters.map((sections, k) => ({ title: `Analysis ${k + 1}`, sections })),
})

export const reportWith = (...blocks: Block[]): Report => reportOf([{ id: 'only', title: 'Results', blocks }])
