import { modelColumns, type Space } from '../space'

export const LANES = 32
/** In a prefix, and below it: either is the bits of an integer. */
const MAX_TERMS = 30
const MAX_PREFIXES = 2 ** 14

/** Up to 32 choices of the leading terms, with the same numbers of columns and of terms. */
export interface Batch {
  k: number
  size: number
  /** The first term is the highest bit. */
  prefixes: number[]
}

/** The tree of models. Its leading terms are spread over lanes and threads, and the rest are walked. */
export interface Plan {
  /** The free terms, from the root down. */
  order: number[]
  prefixLength: number
  batches: Batch[]
  /** In single-column models. */
  work: number
}

/** Wide terms go first, where they are met least often, and then by falling `importance`; parents precede children. */
export function orderTerms({ design, free }: Space, importance: (term: number) => number): number[] {
  const { terms } = design
  const ranked = free.toSorted(
    (a, b) => terms[b].columns.length - terms[a].columns.length || importance(b) - importance(a) || a - b,
  )
  const order = new Set<number>()
  for (const term of ranked) {
    const needed = terms[term].parents.toSorted((a, b) => a - b).filter((parent) => terms[parent].role === 'free')
    for (const next of [...needed, term]) order.add(next)
  }
  return [...order]
}

export const holds = (prefix: number, prefixLength: number, position: number): boolean =>
  ((prefix >> (prefixLength - 1 - position)) & 1) === 1

/** In single-column models, the work of walking terms of these widths. An upper bound, since it ignores heredity. */
export function treeWork(widths: number[], maxSize = Infinity): number {
  let open = widths.reduce((sum, width) => sum + width, 0)
  let [nodesBySize, work] = [[1], 1]
  for (const width of widths) {
    const growing = nodesBySize.reduce((sum, nodes, size) => sum + (size < maxSize ? nodes : 0), 0)
    work += (growing * width * (open * open + 6)) / 12
    open -= width
    nodesBySize = [...nodesBySize, 0].map((nodes, size) => (size > maxSize ? 0 : nodes + (nodesBySize[size - 1] ?? 0)))
  }
  return work
}

/** In the same unit, the work of deciding a batch's prefixes, which passes over all columns. */
export const batchWork = (columns: number): number => 2000 + columns ** 3 / 8

interface Node {
  prefix: number
  k: number
  size: number
}

function batchesOf(nodes: Node[]): Batch[] {
  const batches: Batch[] = []
  for (const { prefix, k, size } of nodes.toSorted((a, b) => a.k - b.k || a.size - b.size || b.prefix - a.prefix)) {
    const last = batches.at(-1)
    if (last?.k === k && last.size === size && last.prefixes.length < LANES) last.prefixes.push(prefix)
    else batches.push({ k, size, prefixes: [prefix] })
  }
  return batches
}

/** Longer prefixes fill the lanes better, but each batch has its set-up. It takes the length with the least work. */
export function planWalk(space: Space, order: number[]): Plan {
  const { terms } = space.design
  const widths = order.map((term) => terms[term].columns.length)
  const setUp = batchWork(modelColumns(space, order).length)
  const maxSize = space.logWeights.findLastIndex(Number.isFinite)
  let nodes: Node[] = [{ prefix: 0, k: modelColumns(space, []).length, size: 0 }]
  let best: Plan = { order, prefixLength: 0, batches: [], work: Infinity }
  for (let prefixLength = 0; ; prefixLength++) {
    const batches = batchesOf(nodes)
    const below = widths.slice(prefixLength)
    const workBelow: number[] = []
    const work = batches.reduce(
      (sum, { size }) => sum + setUp + LANES * (workBelow[size] ??= treeWork(below, maxSize - size)),
      0,
    )
    if (work < best.work && below.length <= MAX_TERMS) best = { order, prefixLength, batches, work }
    const isDone = prefixLength === Math.min(order.length, MAX_TERMS) || nodes.length >= MAX_PREFIXES
    if (isDone || batches.length * setUp > best.work) return best

    const needed = terms[order[prefixLength]].parents.map((parent) => order.indexOf(parent)).filter((at) => at >= 0)
    nodes = nodes.flatMap(({ prefix, k, size }) => {
      const without = { prefix: 2 * prefix, k, size }
      const fits = k + widths[prefixLength] <= space.maxColumns && size < maxSize
      if (!fits || !needed.every((position) => holds(prefix, prefixLength, position))) return [without]
      return [without, { prefix: 2 * prefix + 1, k: k + widths[prefixLength], size: size + 1 }]
    })
  }
}

/** A model's number: its prefix, and then the path of the walk, whose first level is the lowest bit. */
export const modelId = ({ order, prefixLength }: Plan, prefix: number, path: number): number =>
  prefix * 2 ** (order.length - prefixLength) + path

export function modelDecoder({ order, prefixLength }: Plan): (id: number) => number[] {
  const paths = 2 ** (order.length - prefixLength)
  const positions = [...order.keys()].sort((a, b) => order[a] - order[b])
  return (id) => {
    const [prefix, path] = [Math.floor(id / paths), id % paths]
    const model: number[] = []
    for (const at of positions) {
      if (at < prefixLength ? holds(prefix, prefixLength, at) : (path >> (at - prefixLength)) & 1) model.push(order[at])
    }
    return model
  }
}

/** The columns as the kernel numbers them, less one: the last to be decided comes first. */
export const kernelColumns = (space: Space, { order }: Plan): number[] => modelColumns(space, order).reverse()
