<script setup lang="ts">
import { ChevronLeft, ChevronRight, ChevronsLeft, Copy } from '@lucide/vue'
import { computed, ref, toRaw, useId, watch } from 'vue'
import { isNumeric, rowCount } from '../../core/report/cells'
import { formatInteger } from '../../core/report/format'
import type { TableBlock } from '../../core/report/report'
import type { TableRequest } from '../../electron/api'
import { UiButton, UiMenu } from '../ui'
import { firstRows, matchingRows, type Sort } from './row-order'
import { tableMenu } from './table-menu'
import TableGrid from './TableGrid.vue'
import type { ViewChange } from './view-change'

const props = defineProps<{
  block: TableBlock
  origin?: Omit<TableRequest, 'table'>
  /** Set if the window was sent only the table's first rows. */
  wholeRows?: number
}>()
const emit = defineEmits<{ change: [change: ViewChange] }>()

const MAX_PAGE_ROWS = 50

const titleId = useId()
const sort = ref<Sort>()
const query = ref('')
const wantedPage = ref(0)
watch([sort, query], () => (wantedPage.value = 0))

const table = computed(() => toRaw(props.block))
const pageSize = computed(() => Math.max(1, Math.min(table.value.rowLimit ?? Infinity, MAX_PAGE_ROWS)))
const paged = computed(() => rowCount(table.value) > pageSize.value)
const searchable = computed(() => paged.value && !table.value.columns.every(isNumeric))
const matching = computed(() => matchingRows(table.value, searchable.value ? query.value : ''))
const lastPage = computed(() => Math.max(0, Math.ceil(matching.value.length / pageSize.value) - 1))
const page = computed(() => Math.min(wantedPage.value, lastPage.value))
const start = computed(() => page.value * pageSize.value)

const leading = (count: number): number[] => firstRows(table.value, matching.value, sort.value, count)
const rows = computed(() => leading(start.value + pageSize.value).slice(start.value))

const position = computed(() => {
  const [from, to, total] = [start.value + 1, start.value + rows.value.length, matching.value.length].map(formatInteger)
  return matching.value.length ? `${from}–${to} of ${total}` : 'No row matches'
})

const menu = computed(() =>
  tableMenu({
    table: table.value,
    shown: () => rows.value,
    all: () => leading(matching.value.length),
    request: props.origin && { ...props.origin, table: table.value.id },
    clipped: props.wholeRows !== undefined,
  }),
)
</script>

<template>
  <div class="report-table" :data-table="table.id">
    <div class="row head">
      <h3 :id="titleId" class="grow">{{ table.title }}</h3>
      <input
        v-if="searchable"
        v-model="query"
        class="input search"
        type="search"
        placeholder="Find"
        :aria-label="`Find in ${table.title}`"
      />
      <UiMenu :items="menu" align="end">
        <UiButton variant="quiet" small :icon="Copy" :label="`Copy or save table: ${table.title}`" />
      </UiMenu>
    </div>
    <TableGrid v-model:sort="sort" :table="table" :rows="rows" :title-id="titleId" @change="emit('change', $event)" />
    <div class="foot">
      <p class="hint grow">
        {{ table.caption }}
        <template v-if="wholeRows">
          Sorting and paging here cover the first {{ formatInteger(rowCount(table)) }} of
          {{ formatInteger(wholeRows) }} rows; save the table as CSV for all of them.
        </template>
      </p>
      <div v-if="paged" class="pager" role="group" :aria-label="`Pages of ${table.title}`">
        <span class="hint figures" aria-live="polite">{{ position }}</span>
        <UiButton
          v-for="[icon, label, target] in [
            [ChevronsLeft, 'First page', 0],
            [ChevronLeft, 'Previous page', Math.max(0, page - 1)],
            [ChevronRight, 'Next page', Math.min(lastPage, page + 1)],
          ] as const"
          :key="label"
          variant="quiet"
          small
          :icon="icon"
          :label="label"
          :aria-disabled="target === page"
          @click="wantedPage = target"
        />
      </div>
    </div>
  </div>
</template>

<style scoped>
.report-table {
  min-width: 0;
}
.head {
  margin-bottom: 2px;
}
h3,
.foot p {
  overflow-wrap: anywhere;
}
.search {
  width: 130px;
  height: 24px;
  border-color: var(--border);
  font-size: var(--text-small);
}
.foot {
  display: flex;
  align-items: start;
  gap: var(--space-4);
  margin-top: 6px;
}
.pager {
  display: flex;
  flex: none;
  align-items: center;
  margin-top: -3px;
}
.pager span {
  margin-right: var(--space-1);
}
.pager [aria-disabled='true'] {
  opacity: 0.35;
}
</style>
