import { sharedFloat64, sharedInt32 } from '../../numeric/shared-memory'
import type { Gram } from '../design/gram'

const MAX_CELLS = 2 ** 25

/** Rows of X'X that all chains share. It fills in order of first use, which favours the columns that matter. */
export interface RowCache {
  cells: Float64Array
  /** By column, its slot plus one. The last entry counts the slots taken. */
  slots: Int32Array
}

export const createRowCache = (columns: number): RowCache => ({
  cells: sharedFloat64(columns * Math.min(columns, Math.floor(MAX_CELLS / columns))),
  slots: sharedInt32(columns + 1),
})

export const holdsEveryRow = ({ cells, slots }: RowCache): boolean => cells.length === (slots.length - 1) ** 2

export function cachedGram(gram: Gram, { cells, slots }: RowCache): Gram {
  const columns = slots.length - 1
  return {
    entry: gram.entry,
    row(column) {
      const known = Atomics.load(slots, column)
      if (known > 0) return cells.subarray((known - 1) * columns, known * columns)
      const row = gram.row(column)
      const slot = Atomics.add(slots, columns, 1)
      if ((slot + 1) * columns <= cells.length) {
        cells.set(row, slot * columns)
        Atomics.store(slots, column, slot + 1)
      }
      return row
    },
  }
}
