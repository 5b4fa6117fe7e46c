import { range } from './arrays'

const LEAF_SIZE = 16

/** Finds the `count` points nearest to `query`, in no order, leaving out the point `except`. */
export type NearestSearch = (query: ArrayLike<number>, count: number, except?: number) => Int32Array

/** Reorders a range so that no key before `middle` is above, and none after it below, the one there (Hoare's select). */
function partition(order: Int32Array, keys: ArrayLike<number>, from: number, to: number, middle: number): void {
  for (let low = from, high = to - 1; low < high;) {
    const pivot = keys[order[middle]]
    let [i, j] = [low, high]
    while (i <= j) {
      while (keys[order[i]] < pivot) i++
      while (keys[order[j]] > pivot) j--
      if (i > j) break
      const kept = order[i]
      order[i++] = order[j]
      order[j--] = kept
    }
    if (j < middle) low = i
    if (middle < i) high = j
  }
}

/**
 * A k-d tree on points given as one array for each coordinate. Coordinate j adds min(difference², caps[j]) to a squared
 * distance. Node k has the children 2k and 2k + 1, each with half of its points.
 */
export function nearestSearch(coordinates: ArrayLike<number>[], caps: ArrayLike<number>, size: number): NearestSearch {
  const d = coordinates.length
  const order = range(0, size)
  const nodes = 4 * Math.ceil(size / LEAF_SIZE)
  const [axes, cuts] = [new Int32Array(nodes), new Float64Array(nodes)]

  function build(node: number, from: number, to: number): void {
    if (to - from <= LEAF_SIZE) return
    const step = Math.ceil((to - from) / 64)
    for (let j = 0, widest = -1; j < d; j++) {
      let [low, high] = [Infinity, -Infinity]
      for (let i = from; i < to; i += step) {
        low = Math.min(low, coordinates[j][order[i]])
        high = Math.max(high, coordinates[j][order[i]])
      }
      const width = Math.min((high - low) ** 2, caps[j])
      if (width > widest) [widest, axes[node]] = [width, j]
    }
    const middle = (from + to) >> 1
    partition(order, coordinates[axes[node]], from, to, middle)
    cuts[node] = coordinates[axes[node]][order[middle]]
    build(2 * node, from, middle)
    build(2 * node + 1, middle, to)
  }
  build(1, 0, size)
  const points = new Float64Array(size * d)
  for (let j = 0; j < d; j++) for (let i = 0; i < size; i++) points[i * d + j] = coordinates[j][order[i]]

  return (query, count, except = -1) => {
    // A heap with the farthest point found so far on top.
    const found = new Int32Array(count)
    const distances = new Float64Array(count).fill(Infinity)
    const offsets = new Float64Array(d)
    function offer(point: number, distance: number): void {
      let at = 0
      for (let child = 1; child < count; at = child, child = 2 * at + 1) {
        if (child + 1 < count && distances[child + 1] > distances[child]) child++
        if (distances[child] <= distance) break
        distances[at] = distances[child]
        found[at] = found[child]
      }
      distances[at] = distance
      found[at] = point
    }
    function visit(node: number, from: number, to: number, least: number): void {
      if (least >= distances[0]) return
      if (to - from <= LEAF_SIZE) {
        for (let i = from; i < to; i++) {
          let distance = 0
          for (let j = 0; j < d; j++) {
            const square = (points[i * d + j] - query[j]) ** 2
            distance += square < caps[j] ? square : caps[j]
          }
          if (distance < distances[0] && order[i] !== except) offer(order[i], distance)
        }
        return
      }
      const middle = (from + to) >> 1
      const axis = axes[node]
      const gap = query[axis] - cuts[node]
      if (gap < 0) visit(2 * node, from, middle, least)
      else visit(2 * node + 1, middle, to, least)
      const before = offsets[axis]
      const beyond = least - before + (offsets[axis] = Math.min(gap * gap, caps[axis]))
      if (gap < 0) visit(2 * node + 1, middle, to, beyond)
      else visit(2 * node, from, middle, beyond)
      offsets[axis] = before
    }
    visit(1, 0, size, 0)
    return found
  }
}
