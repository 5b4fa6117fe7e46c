import { addProduct, CELL, frameRow, LANES, sumsRow } from './layout.as'

declare const singularPivot: f64

/** A lane whose model is not valid carries this as its residual sum of squares. */
export const DEAD: f64 = 1e30

/**
 * Eliminates column j of frame `from` into frame `to`, which may be the same. The inverse pivots must already stand on
 * the diagonal of `to`; row j of `to` then gets the multipliers m, for which zⱼ = m'z.
 */
function eliminate(to: usize, from: usize, j: i32): void {
  const pivotRow = frameRow(from, j)
  const offset = to - from
  for (let lanes: usize = 0; lanes < CELL; lanes += 64) {
    const inverse = pivotRow + offset + j * CELL + lanes
    const i0 = f64x2.neg(v128.load(inverse))
    const i1 = f64x2.neg(v128.load(inverse, 16))
    const i2 = f64x2.neg(v128.load(inverse, 32))
    const i3 = f64x2.neg(v128.load(inverse, 48))
    const first = pivotRow + lanes
    let cell = first
    for (let last = first + (j - 1) * CELL; last >= first; last -= CELL) {
      const m0 = f64x2.mul(i0, v128.load(last))
      const m1 = f64x2.mul(i1, v128.load(last, 16))
      const m2 = f64x2.mul(i2, v128.load(last, 32))
      const m3 = f64x2.mul(i3, v128.load(last, 48))
      for (let b = last; b >= first; b -= CELL) {
        cell -= CELL
        const result = cell + offset
        v128.store(result, addProduct(v128.load(cell), m0, v128.load(b)))
        v128.store(result, addProduct(v128.load(cell, 16), m1, v128.load(b, 16)), 16)
        v128.store(result, addProduct(v128.load(cell, 32), m2, v128.load(b, 32)), 32)
        v128.store(result, addProduct(v128.load(cell, 48), m3, v128.load(b, 48)), 48)
      }
      const multiplier = last + offset
      v128.store(multiplier, m0)
      v128.store(multiplier, m1, 16)
      v128.store(multiplier, m2, 32)
      v128.store(multiplier, m3, 48)
    }
  }
}

/** Stores the inverse pivots of column j, with 0 where it is singular, and returns the lanes where it is not. */
function invertPivots(to: usize, from: usize, j: i32): u32 {
  const diagonal = frameRow(0, j) + j * CELL
  const limit = f64x2.splat(singularPivot)
  const one = f64x2.splat(1)
  let regular: u32 = 0
  for (let at = diagonal + CELL - 16; at >= diagonal; at -= 16) {
    const pivot = v128.load(from + at)
    const isRegular = f64x2.gt(pivot, limit)
    v128.store(to + at, v128.and(f64x2.div(one, pivot), isRegular))
    regular = (regular << 2) | i64x2.bitmask(isRegular)
  }
  return regular
}

export function markDead(frame: usize, lanes: u32): void {
  for (; lanes; lanes &= lanes - 1) store<f64>(frame + 8 * ctz(lanes), DEAD)
}

/** Includes column j in all lanes, and returns those where it is not singular. */
export function include(to: usize, from: usize, j: i32): u32 {
  const regular = inline.always(invertPivots(to, from, j))
  inline.always(eliminate(to, from, j))
  return regular
}

/**
 * In place, includes column j in the `chosen` lanes and leaves it out of the others, where its anchored coefficient goes
 * back into the response. Returns the lanes that are not singular.
 */
export function decide(frame: usize, j: i32, chosen: u32, anchor: f64): u32 {
  const row = frameRow(frame, j)
  const diagonal = row + j * CELL
  for (let lanes = anchor ? ~chosen : 0; lanes; lanes &= lanes - 1) {
    const lane = 8 * ctz(lanes)
    const gain = anchor * (2 * load<f64>(row + lane) + anchor * load<f64>(diagonal + lane))
    store<f64>(frame + lane, load<f64>(frame + lane) + gain)
    for (let a = 1; a < j; a++) {
      const cell = frameRow(frame, a) + lane
      store<f64>(cell, load<f64>(cell) + anchor * load<f64>(row + a * CELL + lane))
    }
  }
  const regular = invertPivots(frame, frame, j)
  for (let lane = 0; lane < LANES; lane++) if (!((chosen >> lane) & 1)) store<f64>(diagonal + 8 * lane, 0)
  eliminate(frame, frame, j)
  for (let lane = 0; lane < LANES; lane++) if (!((chosen >> lane) & 1)) store<f64>(row + 8 * lane, anchor)
  return regular | ~chosen
}

/** `include` for column 1, the last to be decided. Half of all includes are this one. */
export function includeLast(to: usize, from: usize): u32 {
  const limit = f64x2.splat(singularPivot)
  const one = f64x2.splat(1)
  let regular: u32 = 0
  for (let at: isize = CELL - 16; at >= 0; at -= 16) {
    const pivot = v128.load(from + at, 2 * CELL)
    const product = v128.load(from + at, CELL)
    const isRegular = f64x2.gt(pivot, limit)
    const inverse = v128.and(f64x2.div(one, pivot), isRegular)
    const multiplier = f64x2.mul(f64x2.neg(inverse), product)
    v128.store(to + at, addProduct(v128.load(from + at), multiplier, product))
    v128.store(to + at, multiplier, CELL)
    v128.store(to + at, inverse, 2 * CELL)
    regular = (regular << 2) | i64x2.bitmask(isRegular)
  }
  return regular
}

/** `substitute` for row 1. */
export function substituteLast(sums: usize, frame: usize): void {
  for (const end = sums + CELL; sums < end; sums += 16, frame += 16) {
    const m = v128.load(frame, CELL)
    const cross = f64x2.mul(m, v128.load(sums, 3 * CELL))
    v128.store(sums, f64x2.mul(m, v128.load(sums, 2 * CELL)), 4 * CELL)
    v128.store(sums, cross, 5 * CELL)
    v128.store(sums, addProduct(f64x2.mul(m, cross), v128.load(frame, 2 * CELL), v128.load(sums, CELL)), 6 * CELL)
  }
}

/** Fills row j of a subtree's sums from the rows before it, because zⱼ = m'z in all of its models. */
export function substitute(sums: usize, frame: usize, j: i32): void {
  const zero = f64x2.splat(0)
  for (let lanes: usize = 0; lanes < CELL; lanes += 64) {
    const first = frameRow(frame, j) + lanes
    const inverse = first + j * CELL
    let result = sumsRow(sums, j) + lanes
    // Entry a is m times column a of the sums: along row a up to its diagonal, then down. Column −1 is the first moment.
    let row = sumsRow(sums, 0) + lanes
    for (let a = -1; a <= j; a++, result += CELL) {
      let s0 = zero, s1 = zero, s2 = zero, s3 = zero // prettier-ignore
      let cell = a < 0 ? row : row + CELL
      let m = first
      for (let b = 0; b < j; b++, m += CELL) {
        s0 = addProduct(s0, v128.load(m), v128.load(cell))
        s1 = addProduct(s1, v128.load(m, 16), v128.load(cell, 16))
        s2 = addProduct(s2, v128.load(m, 32), v128.load(cell, 32))
        s3 = addProduct(s3, v128.load(m, 48), v128.load(cell, 48))
        cell += select<usize>(CELL, (b + 2) * CELL, b < a)
      }
      if (a === j) {
        const c = sums + CELL + lanes
        s0 = addProduct(s0, v128.load(inverse), v128.load(c))
        s1 = addProduct(s1, v128.load(inverse, 16), v128.load(c, 16))
        s2 = addProduct(s2, v128.load(inverse, 32), v128.load(c, 32))
        s3 = addProduct(s3, v128.load(inverse, 48), v128.load(c, 48))
      }
      v128.store(result, s0)
      v128.store(result, s1, 16)
      v128.store(result, s2, 32)
      v128.store(result, s3, 48)
      if (a >= 0) row += (a + 2) * CELL
    }
  }
}
