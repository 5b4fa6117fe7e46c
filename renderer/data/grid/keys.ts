import type { CellPlace } from './source'

/** Where a key moves the cursor, as in a spreadsheet. */
export function movedBy(event: KeyboardEvent, { row, column }: CellPlace, pageRows: number): CellPlace | undefined {
  const jumps = event.ctrlKey || event.metaKey
  const step = jumps ? Infinity : 1
  const moves = new Map([
    ['ArrowUp', [row - step, column]],
    ['ArrowDown', [row + step, column]],
    ['ArrowLeft', [row, column - step]],
    ['ArrowRight', [row, column + step]],
    ['PageUp', [row - pageRows, column]],
    ['PageDown', [row + pageRows, column]],
    ['Home', [jumps ? 0 : row, 0]],
    ['End', [jumps ? Infinity : row, Infinity]],
  ])
  const moved = moves.get(event.key)
  return moved && { row: moved[0], column: moved[1] }
}
