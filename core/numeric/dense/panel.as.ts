// A panel holds four rows of a matrix, column after column, so that the inner loop reads memory in order.
// Addresses and strides are in bytes throughout.

/** The most columns in a panel, and the most rows that are packed at once. */
export const BLOCK = 256
export const PANEL_BYTES: usize = BLOCK * 32

/** Packs `rows` rows, at most four, and fills the others with zeros. */
export function pack(panel: usize, from: usize, rowStep: usize, columnStep: usize, rows: i32, columns: i32): void {
  const end = panel + columns * 32
  if (rows < 4) {
    for (; panel < end; panel += 32, from += columnStep) {
      for (let i = 0; i < 4; i++) store<f64>(panel + i * 8, i < rows ? load<f64>(from + i * rowStep) : 0)
    }
    return
  }
  for (; panel < end; panel += 32, from += columnStep) {
    const third = from + 2 * rowStep
    v128.store(panel, v128.load64_lane(from + rowStep, v128.load64_zero(from), 1))
    v128.store(panel, v128.load64_lane(third + rowStep, v128.load64_zero(third), 1), 16)
  }
}

export function unpack(panel: usize, to: usize, stride: usize, rows: i32, columns: i32): void {
  for (let i = 0; i < min(rows, 4); i++, to += stride, panel += 8) {
    for (let k = 0; k < columns; k++) store<f64>(to + k * 8, load<f64>(panel + k * 32))
  }
}

export function addProduct(sum: v128, a: v128, b: v128): v128 {
  return f64x2.add(sum, f64x2.mul(a, b))
}

function addToRow(row: usize, scale: v128, left: v128, right: v128): void {
  v128.store(row, addProduct(v128.load(row), scale, left))
  v128.store(row, addProduct(v128.load(row, 16), scale, right), 16)
}

/** Lane 0 of `pR` holds cell R of the upper row, and lane 1 cell R + 1, cyclically, of the row below. */
function addToRows(row: usize, stride: usize, scale: v128, p0: v128, p1: v128, p2: v128, p3: v128): void {
  inline.always(addToRow(row, scale, f64x2.shuffle(p0, p1, 0, 2), f64x2.shuffle(p2, p3, 0, 2)))
  inline.always(addToRow(row + stride, scale, f64x2.shuffle(p3, p0, 1, 3), f64x2.shuffle(p1, p2, 1, 3)))
}

/**
 * Adds `scale` · a b' to the 4×4 tile at `c`, for two panels of `depth` columns. Nearly all the time is spent here.
 * Pairs of a meet the four rotations of b, which takes V8 fewer instructions than broadcasting each value does.
 */
// prettier-ignore
export function addTile(c: usize, stride: usize, a: usize, b: usize, depth: i32, scale: f64): void {
  const zero = f64x2.splat(0)
  let p0 = zero, p1 = zero, p2 = zero, p3 = zero, q0 = zero, q1 = zero, q2 = zero, q3 = zero
  for (const end = a + depth * 32; a < end; a += 32, b += 32) {
    const upper = v128.load(a), lower = v128.load(a, 16)
    const b0 = v128.load(b), b1 = v128.load(b, 8, 8), b2 = v128.load(b, 16), b3 = f64x2.shuffle(b2, b0, 1, 2)
    p0 = f64x2.add(p0, f64x2.mul(upper, b0)); q0 = f64x2.add(q0, f64x2.mul(lower, b0))
    p1 = f64x2.add(p1, f64x2.mul(upper, b1)); q1 = f64x2.add(q1, f64x2.mul(lower, b1))
    p2 = f64x2.add(p2, f64x2.mul(upper, b2)); q2 = f64x2.add(q2, f64x2.mul(lower, b2))
    p3 = f64x2.add(p3, f64x2.mul(upper, b3)); q3 = f64x2.add(q3, f64x2.mul(lower, b3))
  }
  inline.always(addToRows(c, stride, f64x2.splat(scale), p0, p1, p2, p3))
  inline.always(addToRows(c + 2 * stride, stride, f64x2.splat(scale), q0, q1, q2, q3))
}
