import { addTile, BLOCK, pack, PANEL_BYTES } from './panel.as'

/** As `addTile`, for a tile that the matrix's edge cuts short. */
function addEdgeTile(c: usize, stride: usize, rows: i32, columns: i32, tile: usize): void {
  for (let i = 0; i < min(rows, 4); i++) {
    for (let j = 0; j < min(columns, 4); j++) {
      const cell = c + i * stride + j * 8
      store<f64>(cell, load<f64>(cell) + load<f64>(tile + i * 32 + j * 8))
    }
  }
}

/**
 * Adds `scale` · A B' to rows `from` to `to` of C. `lower` skips the tiles above C's diagonal, and `upperA` the zeros
 * of an upper-triangular A.
 */
// prettier-ignore
export function addProducts(
  scratch: usize, from: i32, to: i32,
  c: usize, cStride: usize,
  a: usize, aRowStep: usize, aDepthStep: usize,
  b: usize, bRowStep: usize, bDepthStep: usize,
  columns: i32, depth: i32, scale: f64, lower: bool, upperA: bool,
): void {
  const tile = scratch
  const aPanel = tile + 128
  const bPanels = aPanel + PANEL_BYTES
  if (lower) columns = min(columns, to)
  for (let k = 0; k < depth; k += BLOCK) {
    const deep = min(BLOCK, depth - k)
    const lastRow = upperA ? min(to, k + deep) : to
    for (let left = 0; left < columns; left += BLOCK) {
      const right = min(columns, left + BLOCK)
      const firstRow = lower ? max(from, left) : from
      if (firstRow >= lastRow) continue
      for (let j = left; j < right; j += 4) {
        pack(bPanels + (j - left) * deep * 8, b + j * bRowStep + k * bDepthStep, bRowStep, bDepthStep, right - j, deep)
      }
      for (let i = firstRow; i < lastRow; i += 4) {
        const skip = upperA ? max(0, i - k) : 0
        pack(aPanel, a + i * aRowStep + (k + skip) * aDepthStep, aRowStep, aDepthStep, to - i, deep - skip)
        for (let j = left, end = lower ? min(right, i + 4) : right; j < end; j += 4) {
          const bPanel = bPanels + (j - left) * deep * 8 + skip * 32
          const corner = c + i * cStride + j * 8
          if (i + 4 <= to && j + 4 <= right) addTile(corner, cStride, aPanel, bPanel, deep - skip, scale)
          else {
            for (let at: usize = 0; at < 128; at += 16) v128.store(tile + at, f64x2.splat(0))
            addTile(tile, 32, aPanel, bPanel, deep - skip, scale)
            addEdgeTile(corner, cStride, to - i, right - j, tile)
          }
        }
      }
    }
  }
}
