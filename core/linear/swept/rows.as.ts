// The rows of a swept cross-product matrix that belong to its swept columns. Each row is `stride` bytes, a multiple of 64.

declare const stride: usize
declare const response: usize
declare const diagonal: usize
/** The last pivot row over the root of its pivot. */
declare const scaled: usize
declare const slots: usize

/** Must agree with `SLOT_WORDS` in swept-rows.ts. */
@unmanaged
class Slot {
  /** The byte offset of its column within a row. */
  column: usize
  /** Its row of X'X follows straight after this one. */
  row: usize
}

function slotAt(index: i32): Slot {
  return changetype<Slot>(slots + index * offsetof<Slot>())
}

function lessProduct(value: v128, a: v128, b: v128): v128 {
  return f64x2.sub(value, f64x2.mul(a, b))
}

/** Computes the swept row of the column in slot `count`, from its row of X'X and the slots before it. */
export function enter(count: i32): void {
  const row = slotAt(count).row
  const j = slotAt(count).column
  for (let i = 0; i < count; i++) store<f64>(scaled + 8 * i, load<f64>(slotAt(i).row + j))
  for (let at: usize = 0; at < stride; at += 64) {
    const own = row + stride + at
    let s0 = v128.load(own), s1 = v128.load(own, 16), s2 = v128.load(own, 32), s3 = v128.load(own, 48) // prettier-ignore
    for (let i = 0; i < count; i++) {
      const factor = v128.load64_splat(scaled + 8 * i)
      const other = slotAt(i).row + stride + at
      s0 = lessProduct(s0, factor, v128.load(other))
      s1 = lessProduct(s1, factor, v128.load(other, 16))
      s2 = lessProduct(s2, factor, v128.load(other, 32))
      s3 = lessProduct(s3, factor, v128.load(other, 48))
    }
    v128.store(row + at, s0)
    v128.store(row + at, s1, 16)
    v128.store(row + at, s2, 32)
    v128.store(row + at, s3, 48)
  }
  for (let i = 0; i < count; i++) store<f64>(row + slotAt(i).column, load<f64>(scaled + 8 * i))
  store<f64>(row + j, load<f64>(diagonal + j))
}

/**
 * Sweeps on the column in slot `count`, updating the slots before it, and returns the fall in the residual sum of
 * squares. Updating by ± v v', with v the pivot row over the pivot's root, keeps the matrix exactly symmetric.
 */
export function sweep(count: i32): f64 {
  const pivotRow = slotAt(count).row
  const j = slotAt(count).column
  const pivot = load<f64>(pivotRow + j)
  const sign = copysign<f64>(1, pivot)
  const inverseRoot = 1 / sqrt(abs(pivot))
  const scaledResponse = load<f64>(response + j) * inverseRoot
  const roots = f64x2.splat(inverseRoot), signs = f64x2.splat(sign), responses = f64x2.splat(scaledResponse) // prettier-ignore
  for (let at: usize = 0; at < stride; at += 16) {
    const v = f64x2.mul(v128.load(pivotRow + at), roots)
    const signed = f64x2.mul(v, signs)
    v128.store(scaled + at, v)
    v128.store(pivotRow + at, f64x2.mul(v, roots))
    v128.store(diagonal + at, lessProduct(v128.load(diagonal + at), signed, v))
    v128.store(response + at, lessProduct(v128.load(response + at), signed, responses))
  }
  for (let i = 0; i < count; i++) {
    const row = slotAt(i).row
    const column = slotAt(i).column
    const factor = f64x2.mul(signs, v128.load64_splat(scaled + column))
    for (let cell = row, v = scaled, end = row + stride; cell < end; cell += 64, v += 64) {
      v128.store(cell, lessProduct(v128.load(cell), factor, v128.load(v)))
      v128.store(cell, lessProduct(v128.load(cell, 16), factor, v128.load(v, 16)), 16)
      v128.store(cell, lessProduct(v128.load(cell, 32), factor, v128.load(v, 32)), 32)
      v128.store(cell, lessProduct(v128.load(cell, 48), factor, v128.load(v, 48)), 48)
    }
    store<f64>(row + j, load<f64>(pivotRow + column))
  }
  store<f64>(diagonal + j, -1 / pivot)
  store<f64>(pivotRow + j, -1 / pivot)
  store<f64>(response + j, scaledResponse * inverseRoot)
  return sign * scaledResponse * scaledResponse
}

/** The first column from j on that is swept, or whose sweep would lower the residual sum of squares by `gain` or more. */
export function nextAbove(j: i32, gain: f64): i32 {
  const gains = f64x2.splat(gain)
  let at: usize = 8 * j
  for (; at < stride; at += 32) {
    const a = v128.load(response + at), b = v128.load(response + at, 16) // prettier-ignore
    const first = f64x2.ge(f64x2.mul(a, a), f64x2.mul(gains, v128.load(diagonal + at)))
    const second = f64x2.ge(f64x2.mul(b, b), f64x2.mul(gains, v128.load(diagonal + at, 16)))
    if (v128.any_true(v128.or(first, second)))
      return <i32>(at >> 3) + ctz(i64x2.bitmask(first) | (i64x2.bitmask(second) << 2))
  }
  return <i32>(at >> 3)
}
