import { appendFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { createRandom, permutation, type Random } from '../../core/numeric/random'
import { scratchFolder } from './folders'

export interface Settings {
  n: number
  p: number
  seed?: number
  /** Rows held out for prediction. */
  test?: number
}

interface Problem {
  activeCount: number
  noiseSd: number
  /** Fills one row of inputs and returns the true regression function there. */
  draw(x: Float64Array, active: number[], random: Random, settings: Settings): number
}

const ofUniformInputs = (activeCount: number, noiseSd: number, f: (...inputs: number[]) => number): Problem => ({
  activeCount,
  noiseSd,
  draw(x, active, random) {
    for (let j = 0; j < x.length; j++) x[j] = random.uniform()
    return f(...active.map((j) => x[j]))
  },
})

const SPARSE_EFFECTS = [2, -3, 2, 2, -3, 3, -2, 3, -2, 3]

const problems = {
  /** Friedman (1991). */
  friedman: ofUniformInputs(
    5,
    1,
    (a, b, c, d, e) => 10 * Math.sin(Math.PI * a * b) + 20 * (c - 0.5) ** 2 + 10 * d + 5 * e,
  ),
  /** Savitsky, Vannucci and Sha (2011). */
  savitsky: ofUniformInputs(6, 0.05, (a, b, c, d, e, f) => a + b + c + d + Math.sin(3 * e) + Math.sin(5 * f)),
  /** Yang, Wainwright and Jordan (2016), with neighbours correlated at 0.6 and a signal-to-noise ratio of 2. */
  'sparse-linear': {
    activeCount: SPARSE_EFFECTS.length,
    noiseSd: 1,
    draw(x, active, random, { n, p }) {
      for (let j = 0; j < p; j++) x[j] = j === 0 ? random.normal() : 0.6 * x[j - 1] + 0.8 * random.normal()
      return 2 * Math.sqrt(Math.log(p) / n) * active.reduce((sum, j, k) => sum + SPARSE_EFFECTS[k] * x[j], 0)
    },
  },
  /** Guhaniyogi and Dunson (2016): a rolled sheet in the first three inputs, and noise in all. */
  'swiss-roll': {
    activeCount: 0,
    noiseSd: 0.02,
    draw(x, _, random) {
      const [angle, height] = [1.5 * Math.PI * (1 + 2 * random.uniform()), 5 * random.uniform()]
      x.fill(0).set([angle * Math.cos(angle), height, angle * Math.sin(angle)])
      for (let j = 0; j < x.length; j++) x[j] += 0.03 * random.normal()
      return Math.sin(5 * Math.PI * angle) + height ** 2
    },
  },
} satisfies Record<string, Problem>

type ProblemName = keyof typeof problems

function sampler(name: ProblemName, settings: Settings) {
  const problem: Problem = problems[name]
  const random = createRandom(settings.seed ?? 1)
  const active = [...permutation(settings.p, random).subarray(0, problem.activeCount)]
  const x = new Float64Array(settings.p)
  const names = Array.from(x, (_, j) => `x${j + 1}`)
  function next() {
    const signal = problem.draw(x, active, random, settings)
    return { x, signal, y: signal + problem.noiseSd * random.normal() }
  }
  return { names, active: active.map((j) => names[j]), next }
}

/** A problem in memory, by columns. `active` names the inputs that matter. */
export function simulate(name: ProblemName, settings: Settings) {
  const { names, active, next } = sampler(name, settings)
  function take(rows: number) {
    const columns = names.map(() => new Float64Array(rows))
    const [y, signal] = [new Float64Array(rows), new Float64Array(rows)]
    for (let i = 0; i < rows; i++) {
      const row = next()
      columns.forEach((column, j) => (column[i] = row.x[j]))
      y[i] = row.y
      signal[i] = row.signal
    }
    return { columns, y, signal }
  }
  return { names, active, train: take(settings.n), test: take(settings.test ?? 0) }
}

/** A problem as two CSV files of x1 … xp and y. `signal` and `y` are the truth for the rows of `predict`. */
export function writeProblem(name: ProblemName, settings: Settings, folder = scratchFolder()) {
  const { names, active, next } = sampler(name, settings)
  function write(path: string, rows: number, withResponse: boolean) {
    writeFileSync(path, `${names.join()},y\n`)
    const truth = { signal: [] as number[], y: [] as number[] }
    let text = ''
    for (let i = 0; i < rows; i++) {
      const { x, signal, y } = next()
      for (const value of x) text += `${Math.round(value * 1e4) / 1e4},`
      text += `${withResponse ? y.toFixed(5) : ''}\n`
      truth.signal.push(signal)
      truth.y.push(y)
      if (text.length < 2 ** 20 && i < rows - 1) continue
      appendFileSync(path, text)
      text = ''
    }
    return truth
  }
  const [data, predict] = [join(folder, 'train.csv'), join(folder, 'test.csv')]
  write(data, settings.n, true)
  return { data, predict, active, ...write(predict, settings.test ?? 0, false) }
}
