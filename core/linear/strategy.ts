import { InputError } from '../errors'
import { sumOf } from '../numeric/arrays'
import { formatInteger } from '../report/format'
import type { Runtime } from '../runtime'
import { MAX_EXACT_TERMS, type LinearAnalysis } from './analysis'
import { NARROW } from './design/gram'
import { termsWithRole, type Design } from './design/terms'
import { enumerateModels } from './enumeration/enumerate'
import { batchWork, treeWork } from './enumeration/plan'
import type { Problem } from './problem'
import { defaultTargetError, sampleModels } from './sampling/sample-models'
import type { Search } from './search'

/** The walk's work is counted in single-column models, of which one core weighs about this many in a second. */
const MODELS_PER_SECOND = 7e7
const AUTO_EXACT_WORK = 2 ** 28.5

type Options = Pick<LinearAnalysis, 'search' | 'maxSize' | 'seed' | 'targetError'>

const searchedColumns = ({ terms }: Design): number =>
  sumOf(terms.map(({ role, columns }) => (role === 'flat' ? 0 : columns.length)))

function walkWork(design: Design, maxSize?: number): number {
  const widths = termsWithRole(design, 'free').map((term) => design.terms[term].columns.length)
  widths.sort((a, b) => b - a)
  // Each choice among the wide terms needs batches of its own.
  const batches = Math.min(2 ** widths.filter((width) => width > 1).length * Math.max(widths.length - 10, 1), 1000)
  return batches * batchWork(searchedColumns(design)) + treeWork(widths, maxSize)
}

function chooseMethod(design: Design, { search, maxSize }: Options): 'exact' | 'sampled' {
  const terms = termsWithRole(design, 'free').length
  const columns = searchedColumns(design)
  const canWalk = terms <= MAX_EXACT_TERMS && columns <= NARROW
  if (search === 'exact' && !canWalk) {
    const limit = `Exact enumeration takes up to ${MAX_EXACT_TERMS} free terms and ${NARROW} columns`
    const size = `this model has ${formatInteger(terms)} terms and ${formatInteger(columns)} columns`
    throw new InputError(`${limit}, and ${size}. Choose fewer predictors, or let the search sample.`)
  }
  if (search === 'sampled' && terms > 0) return 'sampled'
  return canWalk && (search !== 'auto' || walkWork(design, maxSize) <= AUTO_EXACT_WORK) ? 'exact' : 'sampled'
}

/** A rough guess, for one search. */
export function searchSeconds(design: Design, options: Options, threads: number): number {
  if (chooseMethod(design, options) === 'exact') return walkWork(design, options.maxSize) / MODELS_PER_SECOND / threads
  const usualError = defaultTargetError(termsWithRole(design, 'free').length)
  const tightening = (usualError / (options.targetError ?? usualError)) ** 2
  return (tightening * (2 + design.columns.length / 500)) / Math.min(threads, 4)
}

export const searchModels = (problem: Problem, options: Options, runtime: Runtime): Search =>
  chooseMethod(problem.space.design, options) === 'exact'
    ? enumerateModels(problem, options.seed, runtime)
    : sampleModels(problem, options, runtime)
