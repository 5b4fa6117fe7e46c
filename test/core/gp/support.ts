import { buildSection, fitAnalysis, planSections, resultOf } from '../../../core/analysis/run'
import type { Sample } from '../../../core/analysis/sample'
import { gpAnalysis } from '../../../core/gp/analysis'
import { gpEngine } from '../../../core/gp/engine'
import { kernels, kernelShape } from '../../../core/gp/kernels/kernels'
import { createRandom } from '../../../core/numeric/random'
import { inlineRuntime } from '../../../core/runtime'
import { dot, mean } from '../../support/arithmetic'
import { tableOf } from '../linear/support'

/** Every kernel in the registry at its defaults, and the Matérn at each of its ways of being computed. */
export const everyKernel = [
  ...Object.entries(kernels).map(([kind, { parameters }]) => ({
    kind,
    ...Object.fromEntries(Object.entries(parameters).map(([name, parameter]) => [name, parameter.default])),
  })),
  ...[0.2, 0.8, 1, 1.5, 3.7, 60].map((nu) => ({ kind: 'matern', nu })),
]

/** Columns are named x1, x2 and so on. `levels` makes factors of some, by index. */
export function sampleOf(columns, y, levels = {}): Sample {
  return {
    response: { name: 'y', values: Float64Array.from(y) },
    predictors: columns.map((values, j) => ({
      name: `x${j + 1}`,
      values: Float64Array.from(values),
      levels: levels[j],
    })),
    rows: Int32Array.from(y, (_, i) => i),
    dropped: { total: 0, filtered: 0, zeroWeight: 0, missing: [] },
  }
}

/** Rows on the unit cube, which serve both as a sample and as points to predict at. */
export function simulate(count, inputs, f, noise, seed = 1) {
  const random = createRandom(seed, 99)
  const values = Array.from({ length: inputs }, () => Float64Array.from({ length: count }, random.uniform))
  const signal = Float64Array.from({ length: count }, (_, i) => f(values.map((column) => column[i])))
  const observed = signal.map((value) => value + noise * random.normal())
  return { count, values, signal, observed, sample: sampleOf(values, observed) }
}

export const friedman = (x) => 10 * Math.sin(Math.PI * x[0] * x[1]) + 20 * (x[2] - 0.5) ** 2 + 10 * x[3] + 5 * x[4]

export const coverage = ({ lower, upper }, truth) =>
  mean(Array.from(truth, (value, i) => +(lower[i] <= value && value <= upper[i])))

/** Solves by Gauss-Jordan elimination with pivoting, and gives log |determinant| too. */
export function solve(matrix, vector) {
  const rows = matrix.map((row, i) => [...row, vector[i]])
  let logDeterminant = 0
  for (let k = 0; k < rows.length; k++) {
    const pivot = rows.reduce((best, row, i) => (i > k && Math.abs(row[k]) > Math.abs(rows[best][k]) ? i : best), k)
    ;[rows[k], rows[pivot]] = [rows[pivot], rows[k]]
    logDeterminant += Math.log(Math.abs(rows[k][k]))
    for (const [i, row] of rows.entries()) {
      if (i !== k) rows[i] = row.map((value, j) => value - (row[k] / rows[k][k]) * rows[k][j])
    }
  }
  return { solution: rows.map((row, i) => row.at(-1) / row[i]), logDeterminant }
}

/** The slow, obvious process: one bordered kriging system, in the standardised response. */
export function plainProcess({ kernel, inputs, y, trend }, { inputs: used, theta, g }) {
  const { correlation } = kernelShape(kernel)
  const gap = (j, a, b) => (inputs[j].levels ? +(a[j] !== b[j]) : a[j] - b[j]) / inputs[j].scale
  const k = (a, b) => g * correlation(used.reduce((sum, j, at) => sum + (theta[at] * gap(j, a, b)) ** 2, 0))
  const h = (x) =>
    trend.map(({ input: j, level }) =>
      j === undefined ? 1 : level ? +(x[j] === level) : (x[j] - inputs[j].centre) / inputs[j].scale,
    )
  const xs = Array.from(y, (_, i) => inputs.map((input) => input.values[i]))
  const system = [
    ...xs.map((a, i) => [...xs.map((b, j) => k(a, b) + +(i === j)), ...h(a)]),
    ...trend.map((_, c) => [...xs.map((x) => h(x)[c]), ...trend.map(() => 0)]),
  ]
  const { solution, logDeterminant } = solve(system, [...y, ...trend.map(() => 0)])
  const border = (x) => [...xs.map((other) => k(x, other)), ...h(x)]
  const df = y.length - trend.length
  return {
    logLikelihood: -0.5 * (logDeterminant + df * Math.log(dot(y, solution))),
    noiseVariance: dot(y, solution) / df,
    mean: (x) => dot(border(x), solution),
    covariance: (a, b) => k(a, b) - dot(border(a), solve(system, border(b)).solution),
  }
}

export function fitSample(sample, fields = {}, runtime = inlineRuntime()) {
  const analysis = gpAnalysis.parse({ analysis: 'gp', response: 'y', ...fields })
  return { sample, analysis, runtime, fit: gpEngine.fit(sample, analysis, runtime) }
}

/** Fits columns given by name, and builds the result, the sections that open by themselves, and those in `view.open`. */
export function analyse(data, fields = {}, runtime = inlineRuntime()) {
  const table = tableOf(data)
  const analysis = gpAnalysis.parse({ analysis: 'gp', response: 'y', ...fields })
  const finished = { table, analysis, fit: fitAnalysis(table, analysis, runtime) }
  const sections = planSections(finished, runtime)
    .filter(({ id, onDemand }) => !onDemand || analysis.view.open.includes(id))
    .map(({ id }) => buildSection(id, finished, runtime))
  const blocks = sections.flatMap((section) => section.blocks)
  return {
    fit: finished.fit,
    result: resultOf({ ...finished, newData: table }, runtime),
    sections,
    text: blocks.flatMap((block) => block.text ?? []).join('\n'),
    figure: (id) => blocks.flatMap((block) => block.figures ?? []).find((figure) => figure.id === id),
    /** A table's columns by label. */
    table: (id) =>
      Object.fromEntries(
        blocks.find((block) => block.id === id).columns.map(({ label, values }) => [label, [...values]]),
      ),
  }
}
