import { packedLength, unfilled, unpackLower, type Matrix } from '../../numeric/dense'
import { sharedColumns } from '../../numeric/shared-memory'
import { oncePer } from '../../remember'
import type { Draw } from './model'

// Every section and every what-if value needs the Cholesky factor of each draw. Whichever thread first finds one leaves
// its lower triangle in shared memory, for as long as the fit is in use.

/** With fewer rows, factoring is as quick as copying. */
const MIN_ROWS = 200
const MAX_BYTES = 2e8

/** A fit's draws, with room for their factors. */
export const keepingFactors = oncePer<[Draw[], number], Draw[]>(
  (draws) => draws,
  (draws, rows) => {
    const areExact = draws.every(({ lowRank, neighbours }) => !lowRank && !neighbours)
    if (!areExact || rows < MIN_ROWS || 8 * packedLength(rows) * draws.length > MAX_BYTES) return draws
    const rooms = sharedColumns(draws.length, packedLength(rows))
    return draws.map((draw, k) => ({ ...draw, keptFactor: rooms[k] }))
  },
)

/** Undefined until the last entry, which is positive, has been written. Call it inside `scoped`. */
export const recallFactor = (kept: Float64Array | undefined, rows: number): Matrix | undefined =>
  kept?.at(-1) ? unpackLower(kept, unfilled(rows, rows)) : undefined
