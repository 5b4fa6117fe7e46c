// Products with one row on the left, which gain nothing from packing.
import { addProduct } from './panel.as'

/** Adds `scale` · a B to the row c. */
// prettier-ignore
export function addRowProduct(c: usize, a: usize, aStep: usize, b: usize, bStride: usize, columns: i32, depth: i32, scale: f64): void {
  const end: usize = columns * 8
  for (let k = 0; k < depth; k += 4, a += 4 * aStep, b += 4 * bStride) {
    // Past the last row, the first stands in with a weight of 0.
    const b1 = k + 1 < depth ? b + bStride : b, b2 = k + 2 < depth ? b + 2 * bStride : b, b3 = k + 3 < depth ? b + 3 * bStride : b
    const w0 = scale * load<f64>(a), w1 = k + 1 < depth ? scale * load<f64>(a + aStep) : 0
    const w2 = k + 2 < depth ? scale * load<f64>(a + 2 * aStep) : 0, w3 = k + 3 < depth ? scale * load<f64>(a + 3 * aStep) : 0
    const v0 = f64x2.splat(w0), v1 = f64x2.splat(w1), v2 = f64x2.splat(w2), v3 = f64x2.splat(w3)
    let at: usize = 0
    for (; at + 8 < end; at += 16) {
      const first = addProduct(f64x2.mul(v0, v128.load(b + at)), v1, v128.load(b1 + at))
      const second = addProduct(f64x2.mul(v2, v128.load(b2 + at)), v3, v128.load(b3 + at))
      v128.store(c + at, f64x2.add(v128.load(c + at), f64x2.add(first, second)))
    }
    if (at < end) {
      const sum = w0 * load<f64>(b + at) + w1 * load<f64>(b1 + at) + (w2 * load<f64>(b2 + at) + w3 * load<f64>(b3 + at))
      store<f64>(c + at, load<f64>(c + at) + sum)
    }
  }
}

/** The dot product of two runs of `count` numbers. */
// prettier-ignore
export function dotProduct(a: usize, b: usize, count: i32): f64 {
  const end: usize = count * 8
  const zero = f64x2.splat(0)
  let s0 = zero, s1 = zero, s2 = zero, s3 = zero
  let at: usize = 0
  for (; at + 64 <= end; at += 64) {
    s0 = addProduct(s0, v128.load(a + at), v128.load(b + at))
    s1 = addProduct(s1, v128.load(a + at, 16), v128.load(b + at, 16))
    s2 = addProduct(s2, v128.load(a + at, 32), v128.load(b + at, 32))
    s3 = addProduct(s3, v128.load(a + at, 48), v128.load(b + at, 48))
  }
  const pair = f64x2.add(f64x2.add(s0, s1), f64x2.add(s2, s3))
  let sum = f64x2.extract_lane(pair, 0) + f64x2.extract_lane(pair, 1)
  for (; at < end; at += 8) sum += load<f64>(a + at) * load<f64>(b + at)
  return sum
}

/** Adds `scale` · a B' to the row c. */
// prettier-ignore
export function addRowDots(c: usize, a: usize, b: usize, bStride: usize, columns: i32, depth: i32, scale: f64): void {
  for (let j = 0; j < columns; j++, c += 8, b += bStride) store<f64>(c, load<f64>(c) + scale * dotProduct(a, b, depth))
}

/** Replaces the row x by L⁻¹x. */
export function solveOneRow(x: usize, l: usize, lStride: usize, size: i32): void {
  for (let j = 0; j < size; j++, l += lStride) {
    store<f64>(x + j * 8, (load<f64>(x + j * 8) - dotProduct(x, l, j)) / load<f64>(l + j * 8))
  }
}
