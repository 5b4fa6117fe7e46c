export { applyTable, distanceSums, squaredDistances } from './pairwise.as'
export { addProducts } from './product.as'
export { factorBlock, solveBackward, solveForward } from './triangular.as'
export { addRowDots, addRowProduct, dotProduct, solveOneRow } from './vector.as'

export function clear(at: usize, bytes: usize): void {
  memory.fill(at, 0, bytes)
}
