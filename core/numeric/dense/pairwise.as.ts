// Functions of pairs of points. Points are the columns of a matrix, and the term of coordinate j in a squared distance
// is min(difference², cap j). Rows are worked in runs of eight columns, which their padding allows.
import { addProduct } from './panel.as'

function term(x: v128, others: v128, cap: v128): v128 {
  const difference = f64x2.sub(others, x)
  return f64x2.pmin(cap, f64x2.mul(difference, difference))
}

function rowBytes(row: i32, columns: i32, lower: bool): usize {
  return (lower ? row + 1 : columns) * 8
}

/** out = base + scale · squared distances, or without `base` if that address is 0. */
// prettier-ignore
export function squaredDistances(
  _scratch: usize, from: i32, to: i32, out: usize, stride: usize, base: usize, baseStride: usize, scale: f64,
  a: usize, aStride: usize, b: usize, bStride: usize, caps: usize, dimensions: i32, columns: i32, lower: bool,
): void {
  const zero = f64x2.splat(0)
  const factor = f64x2.splat(scale)
  const capsEnd = caps + dimensions * 8
  for (let i = from; i < to; i++) {
    for (let at: usize = 0, end = rowBytes(i, columns, lower); at < end; at += 64) {
      let s0 = zero, s1 = zero, s2 = zero, s3 = zero
      for (let c = caps, p = a + i * 8, q = b + at; c < capsEnd; c += 8, p += aStride, q += bStride) {
        const x = v128.load64_splat(p)
        const cap = v128.load64_splat(c)
        s0 = f64x2.add(s0, inline.always(term(x, v128.load(q), cap)))
        s1 = f64x2.add(s1, inline.always(term(x, v128.load(q, 16), cap)))
        s2 = f64x2.add(s2, inline.always(term(x, v128.load(q, 32), cap)))
        s3 = f64x2.add(s3, inline.always(term(x, v128.load(q, 48), cap)))
      }
      if (base) {
        const old = base + i * baseStride + at
        s0 = addProduct(v128.load(old), factor, s0)
        s1 = addProduct(v128.load(old, 16), factor, s1)
        s2 = addProduct(v128.load(old, 32), factor, s2)
        s3 = addProduct(v128.load(old, 48), factor, s3)
      }
      const cell = out + i * stride + at
      v128.store(cell, s0)
      v128.store(cell, s1, 16)
      v128.store(cell, s2, 32)
      v128.store(cell, s3, 48)
    }
  }
}

/** out[j, i] = Σₖ U[i, k] V[i, k] · (term j of the squared distance from aᵢ to bₖ). `products` holds one row. */
// prettier-ignore
export function distanceSums(
  products: usize, from: i32, to: i32, out: usize, stride: usize, u: usize, uStride: usize, v: usize, vStride: usize,
  a: usize, aStride: usize, b: usize, bStride: usize, caps: usize, dimensions: i32, columns: i32, lower: bool,
): void {
  const zero = f64x2.splat(0)
  for (let i = from; i < to; i++) {
    const end = rowBytes(i, columns, lower)
    for (let at: usize = 0, p = u + i * uStride, q = v + i * vStride; at < end; at += 16) {
      v128.store(products + at, f64x2.mul(v128.load(p + at), v128.load(q + at)))
    }
    for (let at: usize = 0; at < 64; at += 16) v128.store(products + end + at, zero)
    for (let j = 0; j < dimensions; j++) {
      const x = v128.load64_splat(a + j * aStride + i * 8)
      const cap = v128.load64_splat(caps + j * 8)
      let s0 = zero, s1 = zero, s2 = zero, s3 = zero
      for (let w = products, q = b + j * bStride; w < products + end; w += 64, q += 64) {
        s0 = addProduct(s0, v128.load(w), inline.always(term(x, v128.load(q), cap)))
        s1 = addProduct(s1, v128.load(w, 16), inline.always(term(x, v128.load(q, 16), cap)))
        s2 = addProduct(s2, v128.load(w, 32), inline.always(term(x, v128.load(q, 32), cap)))
        s3 = addProduct(s3, v128.load(w, 48), inline.always(term(x, v128.load(q, 48), cap)))
      }
      const sum = f64x2.add(f64x2.add(s0, s1), f64x2.add(s2, s3))
      store<f64>(out + j * stride + i * 8, f64x2.extract_lane(sum, 0) + f64x2.extract_lane(sum, 1))
    }
  }
}

/** The even and odd parts of a cell's polynomial, at t² = `square`. */
function parts(cell: usize, square: v128): v128 {
  const high = addProduct(v128.load(cell, 32), square, v128.load(cell, 48))
  return addProduct(v128.load(cell), square, addProduct(v128.load(cell, 16), square, high))
}

/** out = scale · f(source), for the table of f that tabulate.ts describes. */
// prettier-ignore
export function applyTable(
  _scratch: usize, from: i32, to: i32, out: usize, stride: usize, source: usize, sourceStride: usize,
  table: usize, firstCell: i32, lastCell: i32, scale: f64, columns: i32, lower: bool,
): void {
  const factor = f64x2.splat(scale)
  const first = i32x4.splat(firstCell)
  const last = i32x4.splat(lastCell)
  const origin = i32x4.splat(<i32>table - firstCell * 64)
  const withinCell = i64x2.splat(0x0000ffffffffffff)
  const sixteen = f64x2.splat(16)
  const middle = f64x2.splat(16.5)
  for (let i = from; i < to; i++) {
    let p = source + i * sourceStride
    for (let q = out + i * stride, end = q + rowBytes(i, columns, lower); q < end; p += 16, q += 16) {
      const x = v128.load(p)
      // The top 16 bits pick the cell; the signed shift sends negative rounding errors to the first.
      const cells = i32x4.add(origin, i32x4.shl(i32x4.min_s(last, i32x4.max_s(first, i32x4.shr_s(x, 16))), 6))
      const t = f64x2.sub(v128.or(v128.and(x, withinCell), sixteen), middle)
      const square = f64x2.mul(t, t)
      const one = inline.always(parts(i32x4.extract_lane(cells, 1), f64x2.shuffle(square, square, 0, 0)))
      const two = inline.always(parts(i32x4.extract_lane(cells, 3), f64x2.shuffle(square, square, 1, 1)))
      v128.store(q, f64x2.mul(factor, addProduct(f64x2.shuffle(one, two, 0, 2), t, f64x2.shuffle(one, two, 1, 3))))
    }
  }
}
