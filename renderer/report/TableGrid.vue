<script setup lang="ts">
import { computed, ref, watch } from 'vue'
import { barShare, formatColumns, hiddenPadding, isNumeric, unpadded } from '../../core/report/cells'
import type { TableBlock, TableColumn } from '../../core/report/report'
import BreakableText from './breakable-text'
import type { Sort } from './row-order'
import type { ViewChange } from './view-change'

const props = defineProps<{ table: TableBlock; rows: number[]; titleId: string }>()
const emit = defineEmits<{ change: [change: ViewChange] }>()
const sort = defineModel<Sort | undefined>('sort')

/** Text of this many characters may wrap. */
const LONG_TEXT = 22
const LONG_LABEL = 9

const columns = computed(() =>
  formatColumns(props.table.columns, props.rows).map((cells, j) => {
    const column = props.table.columns[j]
    const kind = isNumeric(column) ? 'number' : cells.some((cell) => cell.length > LONG_TEXT) ? 'long' : 'short'
    return { column, cells, kind }
  }),
)
const marked = computed(() => new Set(props.table.marked))

function direction({ label }: TableColumn): 'ascending' | 'descending' | undefined {
  if (sort.value?.label === label) return sort.value.descending ? 'descending' : 'ascending'
}

/** Numbers sort largest first, then the other way, then back to the table's own order. */
function cycleSort(column: TableColumn): void {
  const first = isNumeric(column) && column.format !== 'integer'
  if (sort.value?.label !== column.label) sort.value = { label: column.label, descending: first }
  else sort.value = sort.value.descending === first ? { label: column.label, descending: !first } : undefined
}

// Kept here as well, so that a second click need not wait for the result of the first.
const selected = ref<number[]>([])
watch(
  () => props.table.selection,
  (selection) => (selected.value = selection?.selected ?? []),
  { immediate: true },
)
const isSelected = (row: number): boolean => selected.value.includes(props.table.selection?.ids[row] ?? NaN)

function select(row: number, adding: boolean): void {
  if (!props.table.selection) return
  const { key, ids, max } = props.table.selection
  const others = selected.value.filter((id) => id !== ids[row])
  const dropping = isSelected(row) && (adding || others.length === 0)
  selected.value = dropping ? others : [...(adding ? others : []), ids[row]].slice(-max)
  emit('change', { key, value: [...selected.value] })
}

/** The table is one stop for Tab; the arrow keys move between its rows. */
const focusedRow = ref(0)
function moveFocus(event: KeyboardEvent, step: number): void {
  const boxes = (event.target as Element).closest('tbody')!.querySelectorAll('input')
  boxes[focusedRow.value + step]?.focus()
}
</script>

<template>
  <div class="table-grid">
    <table :aria-labelledby="titleId" :class="{ selectable: table.selection }">
      <thead>
        <tr>
          <th v-if="table.selection" scope="col" class="tick"><span class="visually-hidden">Selected</span></th>
          <th
            v-for="({ column, kind }, j) in columns"
            :key="j"
            scope="col"
            :class="[kind, { unbroken: column.label.length < LONG_LABEL }]"
            :aria-sort="direction(column)"
          >
            <button v-if="column.label" type="button" :title="column.help" @click="cycleSort(column)">
              <BreakableText :text="column.label" />
            </button>
            <span v-else class="visually-hidden">Name</span>
          </th>
        </tr>
      </thead>
      <tbody>
        <tr
          v-for="(row, k) in rows"
          :key="k"
          :class="{ marked: marked.has(row), selected: isSelected(row) }"
          @click="select(row, $event.ctrlKey || $event.metaKey || $event.shiftKey)"
        >
          <td v-if="table.selection" class="tick" @click.stop="select(row, true)">
            <input
              type="checkbox"
              :checked="isSelected(row)"
              :aria-label="`Select ${unpadded(columns[0].cells[k])}`"
              :tabindex="k === Math.min(focusedRow, rows.length - 1) ? 0 : -1"
              @focus="focusedRow = k"
              @keydown.down.prevent="moveFocus($event, 1)"
              @keydown.up.prevent="moveFocus($event, -1)"
            />
          </td>
          <td
            v-for="({ column, cells, kind }, j) in columns"
            :key="j"
            :class="[kind, { bar: column.bar }]"
            :style="column.bar ? { '--share': barShare(column, row) ?? 0 } : undefined"
            :data-padding="hiddenPadding(cells[k]) || undefined"
          >
            <BreakableText v-if="kind === 'long'" :text="cells[k]" />
            <template v-else>{{ unpadded(cells[k]) }}</template>
          </td>
        </tr>
      </tbody>
    </table>
  </div>
</template>

<style scoped>
.table-grid {
  position: relative;
  overflow-x: auto;
  /* A shade marks each side on which columns are out of view: covers that scroll with the table hide it at the ends. */
  background:
    linear-gradient(var(--surface) 0 0) left / 14px 100% no-repeat local,
    linear-gradient(var(--surface) 0 0) right / 14px 100% no-repeat local,
    linear-gradient(to right, var(--border), transparent) left / 12px 100% no-repeat,
    linear-gradient(to left, var(--border), transparent) right / 12px 100% no-repeat;
  border-block: 1px solid var(--border-strong);
}
table {
  width: 100%;
  border-collapse: collapse;
  font-size: 12.5px;
}
th,
td {
  padding: 3px 6px;
  text-align: left;
  vertical-align: top;
}
th {
  position: relative;
  padding-block: 5px;
  border-bottom: 1px solid var(--border-strong);
  color: var(--text-muted);
  font-size: var(--text-small);
  font-weight: 500;
  line-height: 1.25;
  vertical-align: bottom;
}
th button:hover,
th[aria-sort] {
  color: var(--text);
}
th[aria-sort] {
  box-shadow: inset 0 -2px var(--accent);
}
th[aria-sort] button::after {
  position: absolute;
  bottom: 10px;
  margin-left: 1px;
  border: 3px solid transparent;
  border-top: 4px solid var(--accent);
  border-bottom: 0;
  content: '';
}
th[aria-sort='ascending'] button::after {
  transform: scaleY(-1);
}
tbody tr + tr {
  border-top: 1px solid color-mix(in srgb, var(--border) 55%, transparent);
}
.number {
  text-align: right;
}
.number + :is(.short, .long) {
  padding-left: var(--space-3);
}
td.number,
td.short,
.unbroken button {
  white-space: nowrap;
}
th,
td.short,
td.long {
  font-variant-numeric: normal;
}
td.long {
  min-width: 128px;
  overflow-wrap: anywhere;
}
td::after {
  visibility: hidden;
  content: attr(data-padding);
}
.bar {
  --tint: color-mix(in srgb, var(--accent) 20%, transparent);
  background: linear-gradient(var(--tint) 0 0) 0 4px / calc(var(--share) * 100%) 16px no-repeat;
}
.marked {
  font-weight: 650;
}
tbody tr:hover {
  background: var(--surface-hover);
}
.selectable tbody tr {
  cursor: pointer;
}
tbody tr.selected {
  background: var(--accent-soft);
}
.tick {
  width: 22px;
  padding-inline: 5px 0;
}
.tick input {
  display: block;
  margin: 3px 0 0;
  outline-offset: 1px;
}
</style>
