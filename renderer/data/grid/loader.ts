import { shallowRef, watch, type ShallowRef } from 'vue'
import { notifyFailure } from '../../ui'
import type { GridSource } from './source'

/** The whole blocks around a span, with one to spare on each side, so that scrolling seldom waits. */
export function blocksAround({ from, to }: { from: number; to: number }, size: number): [start: number, count: number] {
  const start = Math.max(0, Math.floor(from / size) - 1) * size
  return [start, (Math.ceil(to / size) + 1) * size - start]
}

/**
 * Keeps the reply for the latest source and range. One request is under way at a time, so that dragging the scroll bar
 * builds no queue, and the last reply stays until the next has come.
 */
export function useLatest<Range, Item>(
  source: () => GridSource,
  range: () => Range,
  load: (source: GridSource, range: Range) => Promise<Item[]>,
): ShallowRef<{ range: Range; items: Item[] } | undefined> {
  const loaded = shallowRef<{ range: Range; items: Item[] }>()
  let [busy, stale] = [false, false]
  async function refresh(): Promise<void> {
    stale = true
    if (busy) return
    busy = true
    while (stale) {
      stale = false
      const wanted = range()
      try {
        loaded.value = { range: wanted, items: await load(source(), wanted) }
      } catch (error) {
        if (!stale) notifyFailure(error)
      }
    }
    busy = false
  }
  watch([source, () => JSON.stringify(range())], refresh, { immediate: true })
  return loaded
}
