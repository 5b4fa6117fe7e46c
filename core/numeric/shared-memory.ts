/** Electron may refuse one buffer of some 2 GB, and each buffer costs time to send, so columns share blocks. */
export const BLOCK_BYTES = 2 ** 28

export const sharedFloat64 = (length: number): Float64Array => new Float64Array(new SharedArrayBuffer(8 * length))

export const sharedInt32 = (length: number): Int32Array => new Int32Array(new SharedArrayBuffer(4 * length))

/** Zeroed columns of one length, which reach other threads without being copied. */
export function sharedColumns(count: number, rows: number): Float64Array[] {
  const perBlock = Math.max(1, Math.floor(BLOCK_BYTES / (8 * Math.max(rows, 1))))
  const columns: Float64Array[] = []
  while (columns.length < count) {
    const width = Math.min(perBlock, count - columns.length)
    const block = sharedFloat64(width * rows)
    for (let j = 0; j < width; j++) columns.push(block.subarray(j * rows, (j + 1) * rows))
  }
  return columns
}
