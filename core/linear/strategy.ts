import { InputError } from '../errors'
import { sumOf } from '../numeric/arrays'
import { formatInteger } from '../report/format'
import type { Runtime } from '../runtime'
import { MAX_EXACT_TERMS, type LinearAnalysis } from './analysis'
import { NARROW } from './design/gram'
import { termsWithRole, type Design } from './design/terms'
import { enumerateModels } from './enumeration/enumerate'
import type { Problem } from './problem'
import { sampleModels } from './sampling/sample-models'
import type { Search } from './search'

/** The walk's work is counted in single-column models, of which one core weighs about this many in a second. */
const MODELS_PER_SECOND = 7e7
const AUTO_EXACT_WORK = 2 ** 28.5

type Options = Pick<LinearAnalysis, 'search' | 'maxSize' | 'seed' | 'targetError'>

/** An upper bound, since it ignores heredity. */
function walkWork(design: Design, maxSize = Infinity): number {
  const widths = termsWithRole(design, 'free').map((term) => design.terms[term].columns.length)
  let open = sumOf(widths)
  let [nodesBySize, work] = [[1], 0]
  for (const width of widths.sort((a, b) => b - a)) {
    const growing = nodesBySize.reduce((sum, nodes, size) => sum + (size < maxSize ? nodes : 0), 0)
    work += (growing * width * (open * open + 6)) / 12
    open -= width
    nodesBySize = [...nodesBySize, 0].map((nodes, size) => (size > maxSize ? 0 : nodes + (nodesBySize[size - 1] ?? 0)))
  }
  return work
}

function chooseMethod(design: Design, { search, maxSize }: Options): 'exact' | 'sampled' {
  const terms = termsWithRole(design, 'free').length
  const columns = design.terms.reduce((sum, term) => sum + (term.role === 'flat' ? 0 : term.columns.length), 0)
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
  const tightening = options.targetError ? (0.0015 / options.targetError) ** 2 : 1
  return (tightening * (2 + design.columns.length / 500)) / Math.min(threads, 4)
}

export const searchModels = (problem: Problem, options: Options, runtime: Runtime): Search =>
  chooseMethod(problem.space.design, options) === 'exact'
    ? enumerateModels(problem, options.seed, runtime)
    : sampleModels(problem, options, runtime)
