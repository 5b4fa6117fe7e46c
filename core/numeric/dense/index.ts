// Dense linear algebra in WebAssembly SIMD. Matrices are made inside `scoped`, and last until it returns.
export * from './algebra'
export {
  addToDiagonal,
  block,
  dot,
  fromRows,
  packedLength,
  packLower,
  paste,
  row,
  rowBlock,
  rowSquares,
  toRows,
  unfilled,
  unpackLower,
  zeros,
} from './matrix'
export type { Matrix } from './matrix'
export * from './pairwise'
export * from './tabulate'
export { scoped } from './workspace'
