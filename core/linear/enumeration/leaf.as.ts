import { addProduct, bothLanes, CELL, LANES } from './layout.as'

/** Writes the polynomials of the piece that starts at x to `slot`. */
declare function buildPiece(slot: usize, k: i32, size: i32, x: f64): void
/** Offers a model for the ranking, and tells whether it is in the running. */
declare function rank(lane: i32, path: u32, k: i32, size: i32, r: f64): bool
/** Offers a model for the mixture's sample. */
declare function draw(lane: i32, path: u32, weight: f64, uniform: f64): void

/** Pieces are named by the bits of x above this many. */
declare const pieceShift: i32
/** A model that leaves more than this unexplained has no weight. */
declare const largestR: f64
declare const smallestR: f64
/** About this many models go into the sample. */
declare const sampleSize: f64
declare const groups: usize
declare const groupsPerK: i32
declare const sizeMasses: usize
declare const slots: usize
declare const slotMask: i32

/** Models with the same numbers of columns and of terms. Among them, weight depends on r alone. */
@unmanaged
class Group {
  /** A model with an r this large cannot enter the ranking. */
  cut: f64
  scale: f64
  /** 1/(df − 2), which turns a squared scale into a variance. */
  varianceFactor: f64
  models: f64
}

/** Σw·u, Σw·u² and Σw·E[σ²], as pairs of lanes. */
export const totals = memory.data(48, 16)
/** By lane, which piece its statistic is in, and how far into it. */
const keys = memory.data(<i32>CELL, 16)
const offsets = memory.data(<i32>CELL, 16)
const lookups = memory.data(<i32>(4 * CELL), 16)

let seed: u64
let massSoFar: f64

/** `knownMass` must not exceed the mass of all models. */
export function startSampling(pieceSeed: f64, knownMass: f64): void {
  seed = <u64>pieceSeed
  massSoFar = knownMass
}

/**
 * Priority sampling (Duffield, Lund and Thorup 2007): a model is kept if its weight exceeds a threshold times a uniform
 * number of its own. The threshold only rises, so the final sample does not depend on the order of the walk.
 */
function offerDraws(weights: usize, mass: f64, path: u32): void {
  /* eslint-disable no-loss-of-precision -- these are 64-bit integers */
  let hash = (seed + path) * 0x9e3779b97f4a7c15
  hash = (hash ^ (hash >> 29)) * 0xbf58476d1ce4e5b9
  hash = (hash ^ (hash >> 32)) * 0x94d049bb133111eb
  /* eslint-enable no-loss-of-precision */
  // The lanes' numbers are evenly spaced, so the smallest of them decides whether any lane can be kept.
  const smallest = <f64>(<i64>(hash >> 12) + 1) * (1 / 4503599627370497.0 / LANES)
  if (mass * sampleSize <= massSoFar * smallest) return
  for (let lane = 0; lane < LANES; lane++) {
    const uniform = smallest + <f64>((<i32>(hash >> 7) + lane * 13) & (LANES - 1)) / LANES
    const weight = load<f64>(weights + 8 * lane)
    if (weight * sampleSize > massSoFar * uniform) draw(lane, path, weight, uniform)
  }
}

/** Evaluates one lane's piece: the even and odd parts of its weight, and then E[u] and E[u²]. */
function lookUp(at: usize, k: i32, size: i32, groupKey: u64, table: usize, mask: usize): void {
  const key = load<u64>(keys + at)
  const slot = table + (((<usize>key) & mask) << 7)
  if (load<u64>(slot, 96) !== key) {
    buildPiece(slot, k, size, reinterpret<f64>((key - groupKey) << pieceShift))
    store<u64>(slot, key, 96)
  }
  const t = v128.load64_splat(offsets + at)
  const square = f64x2.mul(t, t)
  const lookup = lookups + 4 * at
  v128.store(lookup, addProduct(v128.load(slot), square, addProduct(v128.load(slot, 16), square, v128.load(slot, 32))))
  v128.store(lookup, addProduct(v128.load(slot, 48), t, addProduct(v128.load(slot, 64), t, v128.load(slot, 80))), 16)
}

/** Weighs the model in each lane of `frame`, and starts `sums` with them. Without any weight, it says so instead. */
export function weigh(sums: usize, frame: usize, path: u32, k: i32, size: i32, alive: u32): bool {
  const groupIndex = k * groupsPerK + size
  const group = changetype<Group>(groups + groupIndex * offsetof<Group>())
  group.models += popcnt(alive)

  const one = f64x2.splat(1)
  const largest = f64x2.splat(largestR)
  const smallest = f64x2.splat(smallestR)
  const cap = f64x2.pmin(one, largest)
  const scale = f64x2.splat(group.scale)
  // The multiplier spreads the groups over the slots, and keeps their keys apart.
  const groupKey = <u64>(groupIndex + 1) * 0x100000009e37
  const groupKeys = i64x2.splat(groupKey)
  const shift = pieceShift
  const pieceBits = i64x2.splat((<i64>-1) << shift)
  let least = f64x2.splat(Infinity)
  for (let at: usize = 0; at < CELL; at += 16) {
    const unclamped = v128.load(frame + at)
    least = f64x2.pmin(least, unclamped)
    const r = f64x2.pmax(f64x2.pmin(unclamped, cap), smallest)
    const x = addProduct(one, scale, f64x2.div(f64x2.sub(one, r), r))
    v128.store(keys + at, i64x2.add(i64x2.shr_u(x, shift), groupKeys))
    v128.store(offsets + at, f64x2.sub(x, v128.and(x, pieceBits)))
  }
  const leastR = min(f64x2.extract_lane(least, 0), f64x2.extract_lane(least, 1))
  if (leastR < group.cut) {
    for (let lane = 0; lane < LANES; lane++) {
      const r = load<f64>(frame + 8 * lane)
      // The margin keeps rounding from deciding a tie, which would make the ranking depend on the order of the walk.
      if (r < group.cut && !rank(lane, path, k, size, r)) group.cut = min(r * (1 + 1e-9), group.cut)
    }
  }
  if (leastR >= largestR) return false

  const table = slots, mask = slotMask // prettier-ignore
  for (let at: usize = 0; at < CELL; at += 16) {
    inline.always(lookUp(at, k, size, groupKey, table, mask))
    inline.always(lookUp(at + 8, k, size, groupKey, table, mask))
  }

  const varianceFactor = f64x2.splat(group.varianceFactor)
  let mass = f64x2.splat(0), sumU = mass, sumU2 = mass, sumNoise = mass // prettier-ignore
  for (let at: usize = 0; at < CELL; at += 16) {
    const unclamped = v128.load(frame + at)
    const lookup = lookups + 4 * at
    const a = v128.load(lookup), b = v128.load(lookup, 32) // prettier-ignore
    const t = v128.load(offsets + at)
    const weight = addProduct(f64x2.shuffle(a, b, 0, 2), t, f64x2.shuffle(a, b, 1, 3))
    const w = v128.and(weight, f64x2.lt(unclamped, largest))
    const c = v128.load(lookup, 16), d = v128.load(lookup, 48) // prettier-ignore
    const wu = f64x2.mul(w, f64x2.shuffle(c, d, 0, 2))
    const wu2 = f64x2.mul(w, f64x2.shuffle(c, d, 1, 3))
    const ws = f64x2.sub(w, wu)
    const wsu = f64x2.sub(wu, wu2)
    const ws2 = f64x2.sub(ws, wsu)
    const r = f64x2.pmax(unclamped, smallest)
    v128.store(sums + at, w)
    v128.store(sums + at, f64x2.mul(varianceFactor, addProduct(wsu, r, ws2)), CELL)
    v128.store(sums + at, ws, 2 * CELL)
    v128.store(sums + at, ws2, 3 * CELL)
    mass = f64x2.add(mass, w)
    sumU = f64x2.add(sumU, wu)
    sumU2 = f64x2.add(sumU2, wu2)
    sumNoise = addProduct(sumNoise, r, ws)
  }
  v128.store(totals, f64x2.add(v128.load(totals), sumU))
  v128.store(totals, f64x2.add(v128.load(totals, 16), sumU2), 16)
  v128.store(totals, addProduct(v128.load(totals, 32), varianceFactor, f64x2.add(sumNoise, sumU)), 32)

  const total = bothLanes(mass)
  store<f64>(sizeMasses + 8 * size, load<f64>(sizeMasses + 8 * size) + total)
  massSoFar += total
  offerDraws(sums, total, path)
  return true
}
