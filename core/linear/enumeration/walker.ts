import { SINGULAR_PIVOT } from '../../numeric/sweep'
import { SMALLEST_R, type EvidenceTable } from '../evidence/table'
import type { Problem } from '../problem'
import { openGram } from '../reduction'
import type { Masses } from '../space'
import { holds, kernelColumns, LANES, modelId, type Batch, type Plan } from './plan'
import { planTallies, type Tally } from './tallies'
import walkModule from './walk.as.ts?wasm'
import { writePiece, type WeightScale } from './weights'

// The kernel's memory, as layout.as.ts, leaf.as.ts and walk.as.ts describe it. Sizes are in bytes.
const PAGE = 65536
const CELL = 8 * LANES
const TALLY_HEAD = 16
const TALLY = TALLY_HEAD + CELL
const LEVEL = 36
const PERMITTED_FIELD = 3
const GROUP = 32
const GROUP_MODELS = 24
const SLOT = 128
const frameCells = (columns: number): number => ((columns + 1) * (columns + 2)) / 2
/** Where row `row` starts among a subtree's sums. */
export const sumsRow = (row: number): number => 2 + (row * (row + 3)) / 2

interface Kernel {
  memory: WebAssembly.Memory
  totals: WebAssembly.Global
  broadcast(cells: number, numbers: number, count: number): void
  gather(numbers: number, cells: number, count: number): void
  decide(frame: number, column: number, chosen: number, anchor: number): number
  markDead(frame: number, lanes: number): void
  substitute(sums: number, frame: number, column: number): void
  startSampling(seed: number, knownMass: number): void
  visit(level: number, sums: number, frame: number, path: number, k: number, size: number, alive: number): number
}

export interface WalkOptions {
  table: EvidenceTable
  scale: WeightScale
  /** By a model's columns, 1/(df − 2). Without it only the masses are summed. */
  varianceFactor?(k: number): number
  sampleSize: number
  checkIn(): void
  /** Gets each model that may be among the best. After a false, none of its kind with a larger r is offered. */
  rank?(id: number, k: number, size: number, r: number): boolean
  draw(id: number, weight: number, uniform: number): void
}

/** What batches add up to. */
export interface WalkSums {
  masses: Masses
  /** Laid out as in layout.as.ts. */
  moments: Float64Array
  /** Σw times each of the table's two other channels, and Σw·E[σ²]. */
  totals: Float64Array
  /** Valid models, by their number of terms. */
  counts: Float64Array
}

/** Drives the kernel of walk.as.ts on one thread. */
export class Walker {
  private readonly kernel: Kernel
  private readonly floats: Float64Array
  private readonly words: Int32Array
  private readonly columns: number[]
  private readonly tallies: Tally[]
  private readonly at: Record<
    'gram' | 'anchors' | 'frame' | 'sums' | 'gathered' | 'levels' | 'tallies' | 'groups' | 'sizes' | 'slots',
    number
  >
  private readonly groupsPerK: number
  private end = PAGE
  private prefixes: number[] = []

  constructor(
    private readonly problem: Problem,
    private readonly plan: Plan,
    private readonly options: WalkOptions,
  ) {
    const { space } = problem
    this.columns = kernelColumns(space, plan)
    this.tallies = planTallies(space, plan)
    this.groupsPerK = plan.order.length + 1
    const [count, depth] = [this.columns.length, plan.order.length - plan.prefixLength]
    const slots = 2 ** Math.min(17, plan.order.length + 2)
    this.at = {
      gram: this.reserve(8 * frameCells(count)),
      anchors: this.reserve(8 * (count + 1)),
      frame: this.reserve(CELL * frameCells(count)),
      sums: this.reserve(CELL * sumsRow(count + 1)),
      gathered: this.reserve(8 * sumsRow(count + 1)),
      levels: this.reserve(LEVEL * (depth + 1)),
      tallies: this.reserve(TALLY * this.tallies.length),
      groups: this.reserve(GROUP * this.groupsPerK * (space.maxColumns + 1)),
      sizes: this.reserve(8 * this.groupsPerK),
      slots: this.reserve(SLOT * slots),
    }
    const levels = this.layOutLevels()
    this.kernel = this.instantiate(depth, slots)
    this.kernel.memory.grow(Math.ceil(this.end / PAGE))
    this.floats = new Float64Array(this.kernel.memory.buffer)
    this.words = new Int32Array(this.kernel.memory.buffer)
    this.words.set(levels, this.at.levels / 4)
    this.writeTables()
  }

  private reserve(bytes: number): number {
    const start = this.end
    this.end += Math.ceil(bytes / SLOT) * SLOT
    return start
  }

  private instantiate(depth: number, slots: number): Kernel {
    const { at, plan, options } = this
    const { maxColumns, logWeights } = this.problem.space
    const { reference, bits, largestR } = options.scale
    const idOf = (lane: number, path: number): number => modelId(plan, this.prefixes[lane], path)
    const imports = {
      'elimination.as': { singularPivot: SINGULAR_PIVOT },
      'walk.as': {
        levels: at.levels,
        anchors: at.anchors,
        depth,
        maxColumns,
        checkIn: options.checkIn,
        maxSize: logWeights.findLastIndex(Number.isFinite),
        withMoments: options.varianceFactor ? 1 : 0,
      },
      'leaf.as': {
        pieceShift: 52 - bits,
        largestR,
        smallestR: SMALLEST_R,
        sampleSize: options.sampleSize,
        groups: at.groups,
        groupsPerK: this.groupsPerK,
        sizeMasses: at.sizes,
        slots: at.slots,
        slotMask: slots - 1,
        buildPiece: (slot: number, k: number, size: number, start: number) =>
          writePiece(this.floats, slot / 8, options.table, { k, start, logOffset: logWeights[size] - reference, bits }),
        rank: (lane: number, path: number, k: number, size: number, r: number) =>
          options.rank!(idOf(lane, path), k, size, r),
        draw: (lane: number, path: number, weight: number, uniform: number) =>
          options.draw(idOf(lane, path), weight, uniform),
      },
    }
    return new WebAssembly.Instance(walkModule(), imports).exports as unknown as Kernel
  }

  /** The fields of `Level` in walk.as.ts. */
  private layOutLevels(): number[] {
    const { order, prefixLength } = this.plan
    const { terms } = this.problem.space.design
    const talliesFrom = (level: number): number =>
      this.at.tallies + TALLY * this.tallies.filter((tally) => tally.level < level).length
    const walked = order.slice(prefixLength)
    const fields = walked.flatMap((term, level) => {
      const { columns, parents } = terms[term]
      const last = this.columns.indexOf(columns[0]) + 1
      const needed = walked.reduce((bits, other, above) => bits | (parents.includes(other) ? 1 << above : 0), 0)
      const isAnchored = columns.some((column) => this.problem.reduction.anchored.anchor[column] !== 0)
      const frame = (): number => this.reserve(CELL * frameCells(last))
      const buffers = [frame(), this.reserve(CELL * sumsRow(last + 1)), isAnchored ? frame() : 0]
      return [last, columns.length, needed, 0, ...buffers, talliesFrom(level), talliesFrom(level + 1)]
    })
    return [...fields, 0, 0, 0, 0, 0, 0, 0, talliesFrom(walked.length), talliesFrom(Infinity)]
  }

  private writeTables(): void {
    const { at, columns, floats, options } = this
    const { sample, reduction, space } = this.problem
    const { anchor, xy, yy } = reduction.anchored
    const gram = openGram(sample, reduction)
    floats[at.gram / 8] = yy
    columns.forEach((column, a) => {
      const row = [xy[column], ...columns.slice(0, a + 1).map((other) => gram.entry(column, other))]
      floats.set(row, at.gram / 8 + frameCells(a))
      floats[at.anchors / 8 + a + 1] = anchor[column]
    })
    this.tallies.forEach((tally, i) => this.words.set([tally.pathMask, tally.pathValue], (at.tallies + TALLY * i) / 4))
    for (let k = 0; k <= space.maxColumns; k++) {
      const group = [options.rank ? 2 : -Infinity, options.table.scale(k), options.varianceFactor?.(k) ?? 0]
      for (let size = 0; size < this.groupsPerK; size++) {
        floats.set(group, (at.groups + GROUP * (k * this.groupsPerK + size)) / 8)
      }
    }
  }

  /** The lanes whose prefix holds `term`. A term outside the prefix rules out none. */
  private lanesWith(term: number): number {
    const { order, prefixLength } = this.plan
    const position = order.indexOf(term)
    if (position < 0 || position >= prefixLength) return -1
    return this.prefixes.reduce((lanes, prefix, lane) => lanes | (+holds(prefix, prefixLength, position) << lane), 0)
  }

  /** Adds every model that starts with one of the batch's prefixes to `sums`. */
  walk({ k, size, prefixes }: Batch, seed: number, knownMass: number, sums: WalkSums): void {
    const { at, kernel, floats } = this
    const { order, prefixLength } = this.plan
    const { design, forced } = this.problem.space
    this.prefixes = prefixes
    kernel.broadcast(at.frame, at.gram, frameCells(this.columns.length))
    let alive = -1 >>> (LANES - prefixes.length)
    let open = this.columns.length
    for (const term of [...forced, ...order.slice(0, prefixLength)]) {
      const chosen = this.lanesWith(term)
      for (const last = open - design.terms[term].columns.length; open > last; open--) {
        alive &= kernel.decide(at.frame, open, chosen, floats[at.anchors / 8 + open])
      }
    }
    if (alive === 0) return
    kernel.markDead(at.frame, ~alive)
    order.slice(prefixLength).forEach((term, level) => {
      const permitted = design.terms[term].parents.reduce((lanes, parent) => lanes & this.lanesWith(parent), -1)
      this.words[(at.levels + LEVEL * level) / 4 + PERMITTED_FIELD] = permitted
    })

    kernel.startSampling(seed, knownMass)
    if (kernel.visit(0, at.sums, at.frame, 0, k, size, alive)) {
      if (this.options.varianceFactor) this.collectMoments(open, sums.moments)
      this.collectMasses(sums)
    }
    for (let group = 0; group < this.groupsPerK * (this.problem.space.maxColumns + 1); group++) {
      sums.counts[group % this.groupsPerK] += this.take(at.groups + GROUP * group + GROUP_MODELS)
    }
  }

  /** Reads one of the kernel's running sums and resets it. */
  private take(address: number): number {
    const value = this.floats[address / 8]
    this.floats[address / 8] = 0
    return value
  }

  private collectMoments(walkedColumns: number, moments: Float64Array): void {
    const { at, kernel } = this
    for (let j = walkedColumns + 1; j <= this.columns.length; j++) kernel.substitute(at.sums, at.frame, j)
    kernel.gather(at.gathered, at.sums, moments.length)
    for (let i = 0; i < moments.length; i++) moments[i] += this.floats[at.gathered / 8 + i]
  }

  private collectMasses({ masses, totals }: WalkSums): void {
    for (let i = 0; i < 2 * totals.length; i++) totals[i >> 1] += this.take(this.kernel.totals.value + 8 * i)
    for (let size = 0; size < this.groupsPerK; size++) masses.bySize[size] += this.take(this.at.sizes + 8 * size)
    this.tallies.forEach(({ term, fields, matches }, i) => {
      let total = 0
      this.prefixes.forEach((prefix, lane) => {
        const mass = this.take(this.at.tallies + TALLY * i + TALLY_HEAD + 8 * lane)
        if (matches(prefix)) total += mass
      })
      for (const field of fields) masses[field][term] += total
    })
  }
}
