// The walk takes 32 subtrees in lockstep, one in each lane. Every number is therefore a vector of 32, called a cell.
//
// Columns are numbered backwards from the last one decided, and the response is number 0. So the columns that are
// still open are always a leading triangle, and a subtree's sums a leading run of cells.

export const LANES = 32
export const CELL: usize = LANES * 8

/** A frame holds the lower triangle of the cross-products that the included columns leave. */
export function frameRow(frame: usize, row: i32): usize {
  return frame + ((row * (row + 1)) >> 1) * CELL
}

/**
 * Sums over a subtree's models, with z = (1, −β̂) measured from the anchor: first Σw, then Σw·c for the factor c of
 * (X'X)⁻¹ in the posterior variance. Row a follows as Σw E[s] zₐ, and then Σw (E[s²] z z' + c (X'X)⁻¹) up to its diagonal.
 */
export function sumsRow(sums: usize, row: i32): usize {
  return sums + (2 + ((row * (row + 3)) >> 1)) * CELL
}

export function addProduct(sum: v128, a: v128, b: v128): v128 {
  return f64x2.add(sum, f64x2.mul(a, b))
}

export function bothLanes(pair: v128): f64 {
  return f64x2.extract_lane(pair, 0) + f64x2.extract_lane(pair, 1)
}

/** Adds `bytes` of cells to others. */
export function addCells(to: usize, from: usize, bytes: usize): void {
  for (const end = to + bytes; to < end; to += 64, from += 64) {
    v128.store(to, f64x2.add(v128.load(to), v128.load(from)))
    v128.store(to, f64x2.add(v128.load(to, 16), v128.load(from, 16)), 16)
    v128.store(to, f64x2.add(v128.load(to, 32), v128.load(from, 32)), 32)
    v128.store(to, f64x2.add(v128.load(to, 48), v128.load(from, 48)), 48)
  }
}

/** Written out, because `memory.copy` leaves WebAssembly for a call that costs more than these short runs. */
export function copyCells(to: usize, from: usize, bytes: usize): void {
  for (const end = to + bytes; to < end; to += 64, from += 64) {
    v128.store(to, v128.load(from))
    v128.store(to, v128.load(from, 16), 16)
    v128.store(to, v128.load(from, 32), 32)
    v128.store(to, v128.load(from, 48), 48)
  }
}

/** Gives every lane of `count` cells the same numbers. */
export function broadcast(cells: usize, numbers: usize, count: i32): void {
  for (const end = numbers + count * 8; numbers < end; numbers += 8, cells += CELL) {
    for (let at: usize = 0; at < CELL; at += 16) v128.store(cells + at, v128.load64_splat(numbers))
  }
}

/** Sums each of `count` cells over its lanes. */
export function gather(numbers: usize, cells: usize, count: i32): void {
  for (const end = numbers + count * 8; numbers < end; numbers += 8, cells += CELL) {
    let sum = f64x2.splat(0)
    for (let at: usize = 0; at < CELL; at += 16) sum = f64x2.add(sum, v128.load(cells + at))
    store<f64>(numbers, bothLanes(sum))
  }
}
