import { addProduct, addTile, BLOCK, pack, PANEL_BYTES, unpack } from './panel.as'
import { addProducts } from './product.as'

// A packed triangle is a run of panels, each ending with its diagonal tile, whose diagonal holds reciprocals.

function panelAt(triangle: usize, row: i32): usize {
  return triangle + row * (row + 4) * 4
}

function scaled(x: v128, factor: usize): v128 {
  return f64x2.mul(x, v128.load64_splat(factor))
}

/** Replaces each row x of a panel by L⁻¹x. Its columns before `first` are zero, and are not read. */
function solvePanel(panel: usize, triangle: usize, first: i32, end: i32): void {
  for (let j = first; j < end; j += 4) {
    const l = panelAt(triangle, j)
    const d = l + j * 32
    let x = panel + j * 32
    addTile(x, 32, l + first * 32, panel + first * 32, j - first, -1)
    for (let half = 0; half < 2; half++, x += 16) {
      const x0 = scaled(v128.load(x), d)
      const x1 = scaled(f64x2.sub(v128.load(x, 32), scaled(x0, d + 8)), d + 40)
      const x2 = scaled(f64x2.sub(f64x2.sub(v128.load(x, 64), scaled(x0, d + 16)), scaled(x1, d + 48)), d + 80)
      const known = f64x2.add(f64x2.add(scaled(x0, d + 24), scaled(x1, d + 56)), scaled(x2, d + 88))
      v128.store(x, x0)
      v128.store(x, x1, 32)
      v128.store(x, x2, 64)
      v128.store(x, scaled(f64x2.sub(v128.load(x, 96), known), d + 120), 96)
    }
  }
}

/** Packs up to four rows, and pads them with zeros to a whole number of tiles. */
function packPadded(panel: usize, from: usize, stride: usize, rows: i32, columns: i32): void {
  pack(panel, from, stride, 8, rows, columns)
  pack(panel + columns * 32, from, 0, 0, 0, -columns & 3)
}

function invertDiagonal(tile: usize, rows: i32): void {
  for (let i = 0; i < min(rows, 4); i++) store<f64>(tile + i * 40, 1 / load<f64>(tile + i * 40))
}

function factorTile(tile: usize, rows: i32): bool {
  for (let j = 0; j < rows; j++) {
    const column = tile + j * 32
    const pivot = load<f64>(column + j * 8)
    if (!(pivot > 0 && pivot < Infinity)) return false
    const root = sqrt(pivot)
    for (let i = 0; i < 4; i++) store<f64>(column + i * 8, i < j ? 0 : load<f64>(column + i * 8) / root)
    for (let k = j + 1; k < rows; k++) {
      for (let i = k; i < rows; i++) {
        const cell = tile + k * 32 + i * 8
        store<f64>(cell, load<f64>(cell) - load<f64>(column + i * 8) * load<f64>(column + k * 8))
      }
    }
  }
  return true
}

/** The Cholesky factor of at most BLOCK rows, in place. */
export function factorBlock(scratch: usize, a: usize, stride: usize, size: i32): bool {
  for (let i = 0; i < size; i += 4) {
    const rows = min(4, size - i)
    const panel = panelAt(scratch, i)
    const diagonal = panel + i * 32
    packPadded(panel, a + i * stride, stride, rows, i + rows)
    solvePanel(panel, scratch, 0, i)
    addTile(diagonal, 32, panel, panel, i, -1)
    if (!factorTile(diagonal, rows)) return false
    unpack(panel, a + i * stride, stride, rows, i + rows)
    invertDiagonal(diagonal, rows)
  }
  return true
}

/** Replaces rows `from` to `to` of B, each by L⁻¹ times it. `upperB` skips the zeros of an upper-triangular B. */
// prettier-ignore
export function solveForward(
  scratch: usize, from: i32, to: i32, b: usize, bStride: usize, l: usize, lStride: usize, size: i32, upperB: bool,
): void {
  const triangle = scratch + PANEL_BYTES
  for (let left = upperB ? from - (from % BLOCK) : 0; left < size; left += BLOCK) {
    const width = min(BLOCK, size - left)
    const lastRow = upperB ? min(to, left + width) : to
    const lRows = l + left * lStride
    addProducts(scratch, from, lastRow, b + left * 8, bStride, b, bStride, 8, lRows, lStride, 8, width, left, -1, false, upperB)
    for (let j = 0; j < width; j += 4) {
      packPadded(panelAt(triangle, j), lRows + j * lStride + left * 8, lStride, width - j, min(j + 4, width))
      invertDiagonal(panelAt(triangle, j) + j * 32, width - j)
    }
    for (let i = from; i < lastRow; i += 4) {
      const first = upperB ? max(0, i - left) : 0
      const rows = b + i * bStride + (left + first) * 8
      packPadded(scratch + first * 32, rows, bStride, lastRow - i, width - first)
      solvePanel(scratch, triangle, first, width)
      unpack(scratch + first * 32, rows, bStride, lastRow - i, width - first)
    }
  }
}

/** Replaces each row of B by L'⁻¹ times it. Unblocked, since it serves a few rows at a time. */
export function solveBackward(b: usize, bStride: usize, rows: i32, l: usize, lStride: usize, size: i32): void {
  for (let j = size - 1; j >= 0; j--) {
    const lRow = l + j * lStride
    const end: usize = j * 8
    for (let i = 0, x = b; i < rows; i++, x += bStride) {
      const value = load<f64>(x + end) / load<f64>(lRow + end)
      store<f64>(x + end, value)
      let at: usize = 0
      for (const factor = f64x2.splat(-value); at + 8 < end; at += 16) {
        v128.store(x + at, addProduct(v128.load(x + at), factor, v128.load(lRow + at)))
      }
      if (at < end) store<f64>(x + at, load<f64>(x + at) - value * load<f64>(lRow + at))
    }
  }
}
