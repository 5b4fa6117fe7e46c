import { note } from '../../report/blocks'
import { formatInteger } from '../../report/format'
import type { Block } from '../../report/report'

const MAX_PAGES = 20

interface Pager {
  /** The field of `view` that holds the page, from 0. */
  key: string
  page: number
  size: number
  /** Plural. */
  noun: string
}

/** One page of items that are sorted by probability, and the blocks that turn the page and say which it is. */
export function pageOf<Item>(all: Item[], { key, page, size, noun }: Pager): { items: Item[]; blocks: Block[] } {
  if (all.length <= size) return { items: all, blocks: [] }
  const pages = Math.min(Math.ceil(all.length / size), MAX_PAGES)
  const value = Math.min(page, pages - 1)
  const range = (at: number): string => `${at * size + 1}–${Math.min((at + 1) * size, all.length)}`
  const options = Array.from({ length: pages }, (_, at) => ({ value: at, label: range(at) }))
  return {
    items: all.slice(value * size, (value + 1) * size),
    blocks: [
      { type: 'controls', controls: [{ key, label: `Show ${noun}`, input: 'select', value, options }] },
      note(`These are ${noun} ${range(value)} of ${formatInteger(all.length)}, in order of inclusion probability.`),
    ],
  }
}
