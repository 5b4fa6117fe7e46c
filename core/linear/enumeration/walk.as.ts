import { decide, include, includeLast, markDead, substitute, substituteLast } from './elimination.as'
import { addCells, CELL, copyCells, frameRow, sumsRow } from './layout.as'
import { weigh } from './leaf.as'

export { decide, markDead, substitute }
export { broadcast, gather } from './layout.as'
export { startSampling, totals } from './leaf.as'

/** Gives the job a chance to stop. */
declare function checkIn(): void

declare const levels: usize
declare const depth: i32
declare const maxColumns: i32
declare const maxSize: i32
declare const anchors: usize
/** Whether to sum the coefficients' moments, besides the weights. */
declare const withMoments: bool

/** Some milliseconds of work lie below a node with this many levels left. */
const LEVELS_PER_CHECK = 13

/** One term of the tree, and after the last an entry for the leaves. Must agree with `layOutLevels` in walker.ts. */
@unmanaged
class Level {
  /** Its columns are those above `lastColumn` − `width`. */
  lastColumn: i32
  width: i32
  /** The levels above that it needs, as bits of the path. */
  parents: u32
  /** The lanes that hold the rest of what it needs. */
  permitted: u32
  frameWith: usize
  /** Holds the sums without the term, until they are added to those with it. */
  sumsWithout: usize
  /** 0 unless it has an anchored column: leaving any other out changes nothing. */
  frameWithout: usize
  /** The tallies that are settled on reaching this level. */
  tallies: usize
  talliesEnd: usize
}

/** A tally is a mask and a value, and then a cell that sums the mass of the paths that match them. */
function tally(level: Level, sums: usize, path: u32): void {
  for (let at = level.tallies; at < level.talliesEnd; at += 16 + CELL) {
    if ((path & load<u32>(at)) === load<u32>(at, 4)) inline.always(addCells(at + 16, sums, CELL))
  }
}

function substituteAll(sums: usize, frame: usize, level: Level): void {
  if (!withMoments) return
  for (let j = level.lastColumn - level.width + 1; j <= level.lastColumn; j++) {
    if (j === 1) inline.always(substituteLast(sums, frame))
    else substitute(sums, frame, j)
  }
}

/** Walks every model below a node, and puts their sums in `sums`. Without any weight there, it says so instead. */
export function visit(index: i32, sums: usize, frame: usize, path: u32, k: i32, size: i32, alive: u32): bool {
  const level = changetype<Level>(levels + index * offsetof<Level>())
  if (index === depth - LEVELS_PER_CHECK) checkIn()
  const hasMass =
    index === depth ? weigh(sums, frame, path, k, size, alive) : branch(level, index, sums, frame, path, k, size, alive)
  if (hasMass) inline.always(tally(level, sums, path))
  return hasMass
}

function visitWith(
  level: Level,
  index: i32,
  sums: usize,
  frame: usize,
  path: u32,
  k: i32,
  size: i32,
  alive: u32,
): bool {
  const columns = k + level.width
  let lanes = alive & level.permitted
  if (!lanes || columns > maxColumns || size === maxSize || (path & level.parents) !== level.parents) return false
  const child = level.frameWith
  for (let j = level.lastColumn; j > level.lastColumn - level.width; j--, frame = child)
    lanes &= j === 1 ? inline.always(includeLast(child, frame)) : include(child, frame, j)
  if (!lanes) return false
  markDead(child, alive & ~lanes)
  if (!visit(index + 1, sums, child, path | (1 << index), columns, size + 1, lanes)) return false
  inline.always(substituteAll(sums, child, level))
  return true
}

function visitWithout(
  level: Level,
  index: i32,
  sums: usize,
  frame: usize,
  path: u32,
  k: i32,
  size: i32,
  alive: u32,
): bool {
  const child = level.frameWithout
  if (!child) return visit(index + 1, sums, frame, path, k, size, alive)
  copyCells(child, frame, frameRow(0, level.lastColumn + 1))
  for (let j = level.lastColumn; j > level.lastColumn - level.width; j--)
    decide(child, j, 0, load<f64>(anchors + 8 * j))
  if (!visit(index + 1, sums, child, path, k, size, alive)) return false
  substituteAll(sums, child, level)
  return true
}

function branch(level: Level, index: i32, sums: usize, frame: usize, path: u32, k: i32, size: i32, alive: u32): bool {
  const hasWith = inline.always(visitWith(level, index, sums, frame, path, k, size, alive))
  const others = hasWith ? level.sumsWithout : sums
  if (!inline.always(visitWithout(level, index, others, frame, path, k, size, alive))) return hasWith
  // The sums without the term stop short of its own rows, which are zero there unless it is anchored.
  const all = withMoments ? sumsRow(0, level.lastColumn + 1) : CELL
  const filled = withMoments && !level.frameWithout ? sumsRow(0, level.lastColumn - level.width + 1) : all
  if (hasWith) inline.always(addCells(sums, others, filled))
  else memory.fill(sums + filled, 0, all - filled)
  return true
}
