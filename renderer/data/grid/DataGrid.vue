<script setup lang="ts">
import { EyeOff } from '@lucide/vue'
import { useEventListener } from '@vueuse/core'
import { computed, shallowRef, useId, useTemplateRef, watch } from 'vue'
import type { ColumnOutline, ColumnSummary, GridRow } from '../../../core/data/view/types'
import { messageOf, notify } from '../../ui'
import { shownCell } from '../columns'
import CellEditor from './CellEditor.vue'
import GridHeading from './GridHeading.vue'
import { movedBy } from './keys'
import { blocksAround, useLatest } from './loader'
import type { ActiveCell, CellPlace, GridSource } from './source'
import { HEADER_HEIGHT, ROW_HEIGHT, useViewport } from './viewport'

/** Draws only the cells in view. With `edit`, they can be changed; it throws if a text does not fit. */
const props = defineProps<{ source: GridSource; label: string; edit?: (cell: ActiveCell, text: string) => void }>()
const cursor = defineModel<CellPlace>('cursor', { default: () => ({ row: 0, column: 0 }) })
const emit = defineEmits<{ active: [cell?: ActiveCell]; paste: [copied: string] }>()
defineSlots<{ type?(props: { column: ColumnOutline; current: boolean }): unknown }>()

const id = useId()
const scroller = useTemplateRef('scroller')
const currentSource = (): GridSource => props.source
const view = useViewport(scroller, currentSource)

const columnRange = computed(() => {
  const [column, columns] = blocksAround(view.columns, 4)
  return { column, columns }
})
const summaries = useLatest(
  currentSource,
  () => columnRange.value,
  (from, range) => from.summaries(range),
)
const loaded = useLatest(
  currentSource,
  () => {
    const [row, rows] = blocksAround(view.rows, 32)
    return { ...columnRange.value, row, rows }
  },
  (from, range) => from.rows(range),
)

const indexes = ({ from, to }: { from: number; to: number }): number[] =>
  Array.from({ length: to - from }, (_, k) => from + k)
const summaryAt = (j: number): ColumnSummary | undefined => summaries.value?.items[j - summaries.value.range.column]
const rowAt = (i: number): GridRow | undefined => loaded.value?.items[i - loaded.value.range.row]
const offset = computed(() => loaded.value?.range.column ?? 0)

const shownColumns = computed(() =>
  indexes(view.columns).map((j) => ({
    j,
    column: props.source.columns[j],
    summary: summaryAt(j),
    style: { width: `${view.edges[j + 1] - view.edges[j]}px` },
  })),
)
const shownRows = computed(() =>
  indexes(view.rows).map((i) => {
    const row = rowAt(i)
    const cells = shownColumns.value.map(({ j, column, summary, style }) => {
      const text = row?.cells[j - offset.value]
      const marks = {
        number: column.type === 'numeric',
        stray: row?.strays?.includes(j - offset.value),
        missing: text === '',
      }
      return { j, style, marks, text, shown: shownCell(text ?? '', summary) }
    })
    return { i, row, cells }
  }),
)
const isActive = (i: number, j: number): boolean => cursor.value.row === i && cursor.value.column === j

const active = computed((): ActiveCell | undefined => {
  const row = rowAt(cursor.value.row)
  const [text, column] = [row?.cells[cursor.value.column - offset.value], props.source.columns[cursor.value.column]]
  return row && column && text !== undefined
    ? { column, text, sheetRow: row.sheetRow, excluded: row.excluded }
    : undefined
})
watch(active, (cell) => emit('active', cell))

const editing = shallowRef<{ place: CellPlace; cell: ActiveCell; typed?: string }>()
const editorStyle = computed(() => {
  const { row, column } = editing.value!.place
  const [left, top] = [view.gutter + view.edges[column] - view.left, HEADER_HEIGHT + row * ROW_HEIGHT - view.top]
  return {
    left: `${left}px`,
    top: `${top}px`,
    width: `${view.edges[column + 1] - view.edges[column]}px`,
    height: `${ROW_HEIGHT}px`,
  }
})

function moveTo({ row, column }: CellPlace): void {
  const within = (index: number, count: number): number => Math.max(0, Math.min(index, count - 1))
  editing.value = undefined
  cursor.value = { row: within(row, props.source.rowCount), column: within(column, props.source.columns.length) }
}

/** Leaving the editor first saves what was typed. */
function pointAt(place: CellPlace): void {
  if (editing.value) scroller.value!.focus()
  moveTo(place)
}
watch(cursor, view.reveal, { flush: 'post' })
watch(currentSource, ({ rowCount, columns }) => {
  if (cursor.value.row >= rowCount || cursor.value.column >= columns.length) moveTo(cursor.value)
})
// Keeps the cursor's column in sight when the grid first learns its size.
watch(
  () => view.width,
  () => view.reveal(cursor.value),
  { once: true, flush: 'post' },
)

function startEditing(typed?: string): void {
  if (props.edit && active.value) editing.value = { place: cursor.value, cell: active.value, typed }
}

function finishEditing(move?: [number, number]): void {
  editing.value = undefined
  if (!move) return
  moveTo({ row: cursor.value.row + move[0], column: cursor.value.column + move[1] })
  scroller.value!.focus()
}

function replace(text: string): void {
  try {
    if (active.value) props.edit?.(active.value, text)
  } catch (error) {
    notify(messageOf(error), 'warning')
  }
}

function onKeydown(event: KeyboardEvent): void {
  const moved = movedBy(event, cursor.value, view.rows.to - view.rows.from - 2)
  if (moved) moveTo(moved)
  else if (event.ctrlKey || event.metaKey) return
  else if (event.key === 'Enter' || event.key === 'F2') startEditing()
  else if (event.key === 'Delete' || event.key === 'Backspace') replace('')
  else if (event.key.length === 1) startEditing(event.key)
  else return
  event.preventDefault()
}

// The clipboard's events go to the selection or the body, not to a focused element that cannot be typed in.
useEventListener(document, ['copy', 'paste'], (event) => {
  if (document.activeElement !== scroller.value || !active.value) return
  event.preventDefault()
  if (event.type === 'copy') return event.clipboardData!.setData('text/plain', active.value.text)
  emit('paste', event.clipboardData!.getData('text/plain'))
})
</script>

<template>
  <div class="data-grid">
    <div
      ref="scroller"
      class="scroller figures"
      role="grid"
      tabindex="0"
      :aria-label="label"
      :aria-rowcount="source.rowCount + 1"
      :aria-colcount="source.columns.length + 1"
      :aria-readonly="!edit"
      :aria-activedescendant="shownRows.some(({ i, cells }) => cells.some(({ j }) => isActive(i, j))) ? id : undefined"
      :style="{
        '--gutter': `${view.gutter}px`,
        '--row-height': `${ROW_HEIGHT}px`,
        '--header-height': `${HEADER_HEIGHT}px`,
      }"
      @keydown.self="onKeydown"
    >
      <div :style="{ width: `${view.gutter + view.edges.at(-1)!}px`, height: `${view.scrollHeight}px` }" class="extent">
        <div
          class="view"
          :style="{
            width: `${view.width}px`,
            height: `${view.height}px`,
            '--shift': `${view.edges[view.columns.from] - view.left}px`,
          }"
        >
          <div class="line head" role="row" aria-rowindex="1">
            <div class="gutter" role="columnheader" aria-colindex="1">Row</div>
            <GridHeading
              v-for="{ j, column, summary, style } in shownColumns"
              :key="j"
              class="cell"
              :class="{ current: j === cursor.column }"
              :aria-colindex="j + 2"
              :data-column="column.name"
              :column
              :summary
              :style
              @mousedown="pointAt({ row: Math.max(view.rows.from, Math.min(cursor.row, view.rows.to - 1)), column: j })"
            >
              <template v-if="$slots.type" #default
                ><slot name="type" :column :current="j === cursor.column"
              /></template>
            </GridHeading>
          </div>
          <div role="rowgroup" :style="{ marginTop: `${view.rows.from * ROW_HEIGHT - view.top}px` }">
            <div
              v-for="{ i, row, cells } in shownRows"
              :key="i"
              class="line"
              :class="{ excluded: row?.excluded }"
              role="row"
              :aria-rowindex="i + 2"
              :title="row?.excluded"
            >
              <div class="gutter" :class="{ current: i === cursor.row }" role="rowheader" aria-colindex="1">
                <EyeOff v-if="row?.excluded" role="img" aria-hidden="false" :aria-label="row.excluded" />
                {{ row?.sheetRow }}
              </div>
              <div
                v-for="{ j, style, marks, shown } in cells"
                :id="isActive(i, j) ? id : undefined"
                :key="j"
                class="cell truncate"
                :class="[marks, { active: isActive(i, j) }]"
                role="gridcell"
                :aria-colindex="j + 2"
                :style
                @mousedown="pointAt({ row: i, column: j })"
                @dblclick="startEditing()"
              >
                {{ shown }}
              </div>
            </div>
          </div>
        </div>
      </div>
    </div>
    <CellEditor
      v-if="editing"
      :style="editorStyle"
      :label="`${editing.cell.column.name} in row ${editing.cell.sheetRow}`"
      :initial="editing.typed ?? editing.cell.text"
      :selected="editing.typed === undefined"
      :save="(text) => editing && edit!(editing.cell, text)"
      @done="finishEditing"
    />
  </div>
</template>

<style scoped src="./grid.css" />
