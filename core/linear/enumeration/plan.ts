import { modelColumns, type Space } from '../space'

export const LANES = 32
const MAX_PREFIX_TERMS = 30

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

export function planWalk(space: Space, order: number[]): Plan {
  // Enough prefixes to fill the lanes, but few enough that each has a tree below it to repay its set-up.
  const wanted = 2 ** Math.min(14, Math.max(9, order.length - 10))
  let nodes = [{ prefix: 0, k: modelColumns(space, []).length, size: 0 }]
  let prefixLength = 0
  for (; nodes.length < wanted && prefixLength < Math.min(order.length, MAX_PREFIX_TERMS); prefixLength++) {
    const { columns, parents } = space.design.terms[order[prefixLength]]
    const needed = parents.map((parent) => order.indexOf(parent)).filter((position) => position >= 0)
    nodes = nodes.flatMap(({ prefix, k, size }) => {
      const without = { prefix: 2 * prefix, k, size }
      const fits = k + columns.length <= space.maxColumns && space.logWeights[size + 1] > -Infinity
      if (!fits || !needed.every((position) => holds(prefix, prefixLength, position))) return [without]
      return [without, { prefix: 2 * prefix + 1, k: k + columns.length, size: size + 1 }]
    })
  }

  const batches: Batch[] = []
  for (const { prefix, k, size } of nodes.sort((a, b) => a.k - b.k || a.size - b.size || b.prefix - a.prefix)) {
    const last = batches.at(-1)
    if (last?.k === k && last.size === size && last.prefixes.length < LANES) last.prefixes.push(prefix)
    else batches.push({ k, size, prefixes: [prefix] })
  }
  return { order, prefixLength, batches }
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
