import { useElementSize, useEventListener } from '@vueuse/core'
import { computed, reactive, ref, type Ref } from 'vue'
import type { ColumnOutline } from '../../../core/data/view/types'
import type { CellPlace, GridSource } from './source'

export const ROW_HEIGHT = 26
export const HEADER_HEIGHT = 96
/** Browsers cut an element off a little above this, so a longer table scrolls to scale. */
const MAX_HEIGHT = 16e6

export interface Viewport {
  gutter: number
  /** Each column's left edge, and then the last one's right edge. */
  edges: number[]
  width: number
  height: number
  scrollHeight: number
  left: number
  top: number
  /** The rows and columns in view, each up to but without `to`. */
  rows: { from: number; to: number }
  columns: { from: number; to: number }
  reveal(place: CellPlace): void
}

const clamp = (value: number, least: number, most: number): number => Math.max(least, Math.min(value, most))

function widthOf({ name, type, levels = [] }: ColumnOutline): number {
  const longest = Math.max(name.length + 5, ...levels.slice(0, 20).map((level) => level.length))
  return clamp(7 * longest + 18, type === 'label' || type === 'date' ? 164 : 124, 240)
}

/** The last index whose edge is at or before `x`. */
function edgeBefore(edges: number[], x: number): number {
  let [low, high] = [0, edges.length - 1]
  while (low < high) {
    const middle = Math.ceil((low + high) / 2)
    if (edges[middle] <= x) low = middle
    else high = middle - 1
  }
  return low
}

export function useViewport(scroller: Readonly<Ref<HTMLElement | null>>, source: () => GridSource): Viewport {
  const { width, height } = useElementSize(scroller)
  const [left, scrollTop] = [ref(0), ref(0)]
  function follow(): void {
    left.value = scroller.value!.scrollLeft
    scrollTop.value = scroller.value!.scrollTop
  }
  useEventListener(scroller, 'scroll', follow, { passive: true })

  const gutter = computed(() => 36 + 8 * String(source().rowCount + 10).length)
  const edges = computed(() => {
    const edges = [0]
    for (const column of source().columns) edges.push(edges.at(-1)! + widthOf(column))
    return edges
  })
  const fullHeight = computed(() => HEADER_HEIGHT + source().rowCount * ROW_HEIGHT)
  const scrollHeight = computed(() => Math.min(fullHeight.value, MAX_HEIGHT))
  const scale = computed(() =>
    fullHeight.value > MAX_HEIGHT ? (fullHeight.value - height.value) / (MAX_HEIGHT - height.value) : 1,
  )
  const top = computed(() => Math.round(scrollTop.value * scale.value))

  const rows = computed(() => ({
    from: clamp(Math.floor(top.value / ROW_HEIGHT), 0, source().rowCount),
    to: clamp(Math.ceil((top.value + height.value - HEADER_HEIGHT) / ROW_HEIGHT), 0, source().rowCount),
  }))
  const columns = computed(() => ({
    from: edgeBefore(edges.value, left.value),
    to: Math.min(source().columns.length, 1 + edgeBefore(edges.value, left.value + width.value - gutter.value)),
  }))

  function reveal({ row, column }: CellPlace): void {
    const x = clamp(left.value, edges.value[column + 1] + gutter.value - width.value, edges.value[column])
    const y = clamp(top.value, (row + 1) * ROW_HEIGHT + HEADER_HEIGHT - height.value, row * ROW_HEIGHT)
    scroller.value!.scrollTo(x, y / scale.value)
    follow()
  }

  return reactive({ gutter, edges, width, height, scrollHeight, left, top, rows, columns, reveal })
}
