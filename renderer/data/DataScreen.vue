<script setup lang="ts">
import { ChevronDown, Eye, EyeOff, ListFilter, Plus, RefreshCw } from '@lucide/vue'
import { computed, ref, shallowRef, watch } from 'vue'
import { nameInFormula } from '../../core/data/prepare/syntax'
import { formatCount, formatInteger } from '../../core/report/format'
import NamePicker from '../forms/NamePicker.vue'
import { host } from '../host'
import { useCommands } from '../state/commands'
import { useTable } from '../state/table'
import { notifyFailure, UiButton, UiMenu, UiMessage, UiSegmented, type MenuItem } from '../ui'
import FirstLook from './FirstLook.vue'
import DataGrid from './grid/DataGrid.vue'
import type { ActiveCell, GridSource } from './grid/source'
import BinsDialog from './prepare/BinsDialog.vue'
import { cellEdit, pastedEdits } from './prepare/cell-edits'
import ColumnPanel from './prepare/ColumnPanel.vue'
import ComputeDialog from './prepare/ComputeDialog.vue'
import FilterDialog from './prepare/FilterDialog.vue'
import LevelsDialog from './prepare/LevelsDialog.vue'
import MissingDialog from './prepare/MissingDialog.vue'
import StepList from './prepare/StepList.vue'
import { freeName, useSteps } from './prepare/steps'
import { useRequest } from './request'

const VIEWS = [
  { value: 'table', label: 'Table' },
  { value: 'look', label: 'First look' },
]
const TRANSFORMS = { log: 'Logarithm', sqrt: 'Square root', standardise: 'Standardised' }
const FAULTS_LISTED = 4

const table = useTable()
const steps = useSteps()
const commands = useCommands()
const view = ref('table')
const cursor = shallowRef({ row: 0, column: 0 })
const active = shallowRef<ActiveCell>()
const dialog = ref<'compute' | 'filter' | 'bins' | 'missing' | 'levels'>()
/** The place of the step that the dialog changes, if it is not a new one. */
const editedIndex = ref<number>()
const edited = computed(() => steps.data.value.steps[editedIndex.value ?? -1])

const source = computed((): GridSource => {
  const { data, outline } = table.prepared!
  return {
    rowCount: outline.rowCount,
    columns: outline.columns,
    rows: (range) => host.gridRows({ data, range }),
    summaries: (range) => host.summariseColumns({ data, range }),
  }
})
const columnIndex = computed(() => Math.min(cursor.value.column, table.columns.length - 1))
const column = computed(() => table.columns[columnIndex.value])
const summaries = useRequest(
  () => ({ data: table.prepared!.data, range: { column: columnIndex.value, columns: 1 } }),
  host.summariseColumns,
  30,
)
const summary = computed(() => summaries.reply?.find(({ name }) => name === column.value.name))

const names = computed(() => table.columns.map(({ name }) => name))
const faulty = computed(() => table.columns.filter(({ fault }) => fault))
const size = computed(() => {
  const { rowCount, excludedCount, columns } = table.prepared!.outline
  const leftOut = excludedCount ? ` (${formatInteger(excludedCount)} left out)` : ''
  return `${formatCount(rowCount, 'row')}${leftOut} · ${formatCount(columns.length, 'column')}`
})

function goTo(name: string): void {
  view.value = 'table'
  const column = names.value.indexOf(name)
  cursor.value = { row: table.columns[column].firstStray ?? cursor.value.row, column }
}
watch(names, (now, before) => now.length === before.length + 1 && goTo(now.at(-1)!))

const edit = (cell: ActiveCell, value: string): void => steps.add(cellEdit(cell, value))
const paste = (copied: string): Promise<void> =>
  pastedEdits(source.value, cursor.value, copied).then(steps.add, notifyFailure)

const newColumns = computed((): MenuItem[] => {
  const { name, kind, type } = column.value
  const transforms = Object.entries(TRANSFORMS).map(([call, label]) => ({
    label: `${label}${call === 'standardise' ? '' : ' of'} ${name}`,
    disabled: type !== 'numeric',
    run: () =>
      steps.put({
        step: 'compute',
        name: freeName(`${call === 'standardise' ? 'z' : call}(${name})`),
        formula: `${call}(${nameInFormula(name)})`,
      }),
  }))
  return [
    ...transforms,
    { label: `Bins of ${name}…`, disabled: kind !== 'numeric', run: () => (dialog.value = 'bins') },
    'separator',
    { label: 'From a formula…', run: () => (dialog.value = 'compute') },
  ]
})

/** The step that leaves out the cursor's row by hand, or −1. */
const exclusion = computed(() =>
  steps.data.value.steps.findIndex(
    (step) => step.step === 'exclude' && step.rows.includes(active.value?.sheetRow ?? 0),
  ),
)

function toggleRow(): void {
  if (exclusion.value >= 0) steps.remove(exclusion.value)
  else steps.put({ step: 'exclude', rows: [active.value!.sheetRow] })
}

function editStep(index: number): void {
  editedIndex.value = index
  dialog.value = edited.value.step === 'filter' ? 'filter' : 'compute'
}

function close(): void {
  dialog.value = editedIndex.value = undefined
}
</script>

<template>
  <div class="data-screen">
    <div class="tools row">
      <UiSegmented v-model="view" class="views" label="View" hide-label :options="VIEWS" />
      <UiMenu :items="newColumns">
        <UiButton :icon="Plus">New column <ChevronDown aria-hidden="true" /></UiButton>
      </UiMenu>
      <UiButton :icon="ListFilter" @click="dialog = 'filter'">Filter rows…</UiButton>
      <UiButton
        v-if="view === 'table'"
        :icon="exclusion >= 0 ? Eye : EyeOff"
        :disabled="!active || (!!active.excluded && exclusion < 0)"
        @click="toggleRow"
      >
        {{ exclusion >= 0 ? 'Put row back' : 'Leave out row' }}
      </UiButton>
      <UiButton v-if="steps.data.value.table.reloadable" :icon="RefreshCw" @click="commands.perform('reload-source')"
        >Reload file</UiButton
      >
      <p class="size grow muted figures truncate" role="status">{{ size }}</p>
      <NamePicker class="find" label="Go to a column" hide-label placeholder="Go to a column" :names @pick="goTo" />
    </div>

    <FirstLook v-if="view === 'look'" class="whole" :column />
    <template v-else>
      <div class="sheet">
        <UiMessage v-if="faulty.length" class="faults" tone="warning">
          {{ formatCount(faulty.length, 'column needs', 'columns need') }} a decision before an analysis can use
          {{ faulty.length === 1 ? 'it' : 'them' }}.
          <template #actions>
            <UiButton v-for="{ name } in faulty.slice(0, FAULTS_LISTED)" :key="name" small @click="goTo(name)">
              <span class="fault-name truncate">{{ name }}</span>
            </UiButton>
          </template>
        </UiMessage>
        <DataGrid v-model:cursor="cursor" :source label="Data" :edit @active="active = $event" @paste="paste" />
        <p class="cell-line hint figures row">
          <template v-if="active">
            <span class="truncate">{{ active.column.name }}, row {{ active.sheetRow }}</span>
            <span class="value truncate">{{ active.text || 'missing' }}</span>
            <span class="note grow truncate" :title="active.excluded">{{
              active.excluded ?? 'Type or press Enter to edit'
            }}</span>
          </template>
        </p>
      </div>
      <aside aria-label="Column and preparation">
        <ColumnPanel :column :summary @open="dialog = $event" />
        <StepList @edit="editStep" />
      </aside>
    </template>

    <ComputeDialog
      v-if="dialog === 'compute'"
      :editing="edited?.step === 'compute' ? edited : undefined"
      :index="editedIndex"
      @close="close"
    />
    <FilterDialog
      v-else-if="dialog === 'filter'"
      :column
      :editing="edited?.step === 'filter' ? edited : undefined"
      :index="editedIndex"
      @close="close"
    />
    <BinsDialog v-else-if="dialog === 'bins'" :column @close="close" />
    <MissingDialog v-else-if="dialog === 'missing'" :column @close="close" />
    <LevelsDialog v-else-if="dialog === 'levels' && summary" :summary @close="close" />
  </div>
</template>

<style scoped>
.data-screen {
  display: grid;
  grid-template: auto minmax(0, 1fr) / minmax(0, 1fr) 304px;
}
.tools,
.whole {
  grid-column: 1 / -1;
}
.tools {
  padding: var(--space-2) var(--space-3);
  border-bottom: 1px solid var(--border);
}
.views {
  flex: none;
  width: 170px;
  margin-right: var(--space-2);
}
.size {
  padding-right: var(--space-1);
  text-align: right;
}
.find {
  width: 190px;
}
.sheet {
  display: flex;
  flex-direction: column;
}
.sheet .faults {
  border-bottom: 1px solid var(--border);
  border-radius: 0;
}
.fault-name {
  max-width: 100px;
}
.cell-line {
  height: 27px;
  padding: 0 var(--space-3);
  border-top: 1px solid var(--border);
}
.value {
  color: var(--text);
}
.note {
  text-align: right;
}
aside {
  overflow-y: auto;
  border-left: 1px solid var(--border);
  background: var(--surface-panel);
}
aside > * {
  padding: var(--space-3) var(--space-4) var(--space-4);
}
aside > * + * {
  border-top: 1px solid var(--border);
}
</style>
