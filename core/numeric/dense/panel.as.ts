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

/** Adds `scale` · a b' to the 4×4 tile at `c`, for two panels of `depth` columns. Nearly all the time is spent here. */
export function addTile(c: usize, stride: usize, a: usize, b: usize, depth: i32, scale: f64): void {
  const zero = f64x2.splat(0)
  let l0 = zero, r0 = zero, l1 = zero, r1 = zero, l2 = zero, r2 = zero, l3 = zero, r3 = zero // prettier-ignore
  for (const end = a + depth * 32; a < end; a += 32, b += 32) {
    const left = v128.load(b)
    const right = v128.load(b, 16)
    let x = v128.load64_splat(a)
    l0 = inline.always(addProduct(l0, x, left))
    r0 = inline.always(addProduct(r0, x, right))
    x = v128.load64_splat(a, 8)
    l1 = inline.always(addProduct(l1, x, left))
    r1 = inline.always(addProduct(r1, x, right))
    x = v128.load64_splat(a, 16)
    l2 = inline.always(addProduct(l2, x, left))
    r2 = inline.always(addProduct(r2, x, right))
    x = v128.load64_splat(a, 24)
    l3 = inline.always(addProduct(l3, x, left))
    r3 = inline.always(addProduct(r3, x, right))
  }
  const factor = f64x2.splat(scale)
  inline.always(addToRow(c, factor, l0, r0))
  inline.always(addToRow(c + stride, factor, l1, r1))
  inline.always(addToRow(c + 2 * stride, factor, l2, r2))
  inline.always(addToRow(c + 3 * stride, factor, l3, r3))
}
