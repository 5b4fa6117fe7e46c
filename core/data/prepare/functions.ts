import { dateText } from '../table'

interface FunctionBase {
  /** How it is written, and what it gives. */
  usage: string
  help: string
}

export type FormulaFunction = FunctionBase &
  (
    | { kind: 'cell'; counts: [least: number, most: number]; apply(...values: number[]): number }
    /** Needs the mean and standard deviation of its whole argument. */
    | { kind: 'column'; apply(value: number, mean: number, sd: number): number }
    /** Also takes text, so the evaluator has its own code for it. */
    | { kind: 'special' }
  )

const ofOne = (usage: string, help: string, apply: (value: number) => number): FormulaFunction => ({
  kind: 'cell',
  counts: [1, 1],
  usage,
  help,
  apply,
})

/** Halves go away from zero, judged on the decimal digits, as in a spreadsheet. */
const round = (value: number, decimals = 0): number =>
  (Math.sign(value) * Math.round(Number((Math.abs(value) * 10 ** decimals).toPrecision(15)))) / 10 ** decimals

const datePart = (days: number, from: number, to: number): number => Number(dateText(days).slice(from, to))

/** Every function that a formula may call. The formula dialog lists them from here. */
export const formulaFunctions = new Map<string, FormulaFunction>(
  Object.entries<FormulaFunction>({
    log: ofOne('log(x)', 'Natural logarithm', Math.log),
    log10: ofOne('log10(x)', 'Logarithm to base 10', Math.log10),
    log2: ofOne('log2(x)', 'Logarithm to base 2', Math.log2),
    exp: ofOne('exp(x)', 'Exponential', Math.exp),
    sqrt: ofOne('sqrt(x)', 'Square root', Math.sqrt),
    abs: ofOne('abs(x)', 'Absolute value', Math.abs),
    sin: ofOne('sin(x)', 'Sine of an angle in radians', Math.sin),
    cos: ofOne('cos(x)', 'Cosine of an angle in radians', Math.cos),
    floor: ofOne('floor(x)', 'Rounds down', Math.floor),
    round: { kind: 'cell', counts: [1, 2], usage: 'round(x, decimals)', help: 'Rounds to the nearest', apply: round },
    min: { kind: 'cell', counts: [2, 100], usage: 'min(x, y)', help: 'The least in each row', apply: Math.min },
    max: { kind: 'cell', counts: [2, 100], usage: 'max(x, y)', help: 'The greatest in each row', apply: Math.max },
    standardise: {
      kind: 'column',
      usage: 'standardise(x)',
      help: 'To mean 0 and standard deviation 1',
      apply: (x, mean, sd) => (x - mean) / sd,
    },
    mean: { kind: 'column', usage: 'mean(x)', help: 'The mean of the whole column', apply: (_, mean) => mean },
    sd: {
      kind: 'column',
      usage: 'sd(x)',
      help: 'The standard deviation of the whole column',
      apply: (_, __, sd) => sd,
    },
    year: ofOne('year(date)', 'The year of a date', (days) => datePart(days, 0, 4)),
    month: ofOne('month(date)', 'The month of a date, from 1 to 12', (days) => datePart(days, 5, 7)),
    if: { kind: 'special', usage: 'if(test, a, b)', help: 'a where the test holds, and otherwise b' },
    missing: { kind: 'special', usage: 'missing(x)', help: 'Whether x is missing' },
    not: ofOne('not(test)', 'Whether the test fails', (test) => (Number.isNaN(test) ? NaN : Number(!test))),
  }),
)
