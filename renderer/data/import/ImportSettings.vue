<script setup lang="ts">
import { computed, ref } from 'vue'
import { ENCODINGS, type DateOrder, type DecimalMark, type ImportOptions } from '../../../core/data/import/options'
import type { ImportPreview } from '../../../core/data/view/types'
import { UiNumberField, UiSelect, UiTextField, type Option } from '../../ui'
import { splitCodes } from '../columns'

/** Each choice shows what was understood until the user changes it. */
const props = defineProps<{ preview: ImportPreview }>()
const options = defineModel<ImportOptions>({ required: true })

const SEPARATORS = new Map(
  Object.entries({
    ',': 'Comma',
    ';': 'Semicolon',
    '\t': 'Tab',
    ' ': 'Spaces',
    '  ': 'Two or more spaces',
    '|': 'Bar |',
    ':': 'Colon',
  }),
)
const DECIMALS: Option<DecimalMark>[] = [
  { value: '.', label: 'Point: 1,234.5' },
  { value: ',', label: 'Comma: 1.234,5' },
]
const ORDERS: Option<DateOrder>[] = [
  { value: 'day-first', label: 'Day first: 31/12' },
  { value: 'month-first', label: 'Month first: 12/31' },
]
const ENCODING_OPTIONS = Object.entries(ENCODINGS).map(([value, label]) => ({ value, label }))
const OPEN = { value: undefined, label: 'As each column shows' }

const separators = computed(() =>
  [...new Set([...SEPARATORS.keys(), props.preview.separator!])].map((value) => ({
    value,
    label: SEPARATORS.get(value) ?? value,
  })),
)
const headerRows = computed(() => {
  const { top, headerRow } = props.preview
  const rows = top.map(({ sheetRow, cells }) => ({
    value: sheetRow,
    label: `${sheetRow}: ${cells.filter(Boolean).join(', ').slice(0, 60)}`,
  }))
  if (headerRow && !rows.some(({ value }) => value === headerRow))
    rows.push({ value: headerRow, label: String(headerRow) })
  return [...rows, { value: 0, label: 'None: the table has no names' }]
})
const asksDateOrder = computed(
  () => options.value.dateOrder || props.preview.doubtful.some(({ ambiguous }) => ambiguous === 'dateOrder'),
)

const set = (change: ImportOptions): void => void (options.value = { ...options.value, ...change })
/** Another sheet or separator gives other rows and columns, so what was chosen for the old ones goes. */
function startOver(change: ImportOptions): void {
  options.value = { missing: options.value.missing, encoding: options.value.encoding, ...change }
}

const codes = ref('')
</script>

<template>
  <UiSelect
    v-if="preview.sheets"
    label="Sheet"
    :options="preview.sheets.map((name) => ({ value: name, label: name }))"
    :model-value="preview.sheet"
    @update:model-value="startOver({ sheet: $event })"
  />
  <UiSelect
    v-else
    label="Separator"
    :options="separators"
    :model-value="preview.separator"
    @update:model-value="startOver({ separator: $event })"
  />
  <UiSelect
    v-if="options.encoding || (preview.encoding && (preview.partial || !preview.encoding.startsWith('utf')))"
    label="Alphabet"
    help="Change it if letters look wrong."
    :options="ENCODING_OPTIONS"
    :model-value="preview.encoding"
    @update:model-value="set({ encoding: $event as ImportOptions['encoding'] })"
  />
  <UiSelect
    label="Header row"
    :options="headerRows"
    :model-value="preview.headerRow"
    @update:model-value="set({ headerRow: $event })"
  />
  <UiNumberField
    label="Last row"
    placeholder="Where the table ends"
    integer
    :min="1"
    :step="1"
    :model-value="options.lastRow"
    @update:model-value="set({ lastRow: $event })"
  />
  <UiSelect
    label="Decimal mark"
    :options="preview.decimal ? DECIMALS : [OPEN, ...DECIMALS]"
    :model-value="preview.decimal"
    @update:model-value="set({ decimal: $event })"
  />
  <UiSelect
    v-if="asksDateOrder"
    label="Order of dates"
    :options="[OPEN, ...ORDERS]"
    :model-value="options.dateOrder"
    @update:model-value="set({ dateOrder: $event })"
  />
  <UiTextField
    v-model="codes"
    label="Missing-value codes"
    placeholder="-999; no answer"
    help="Besides blanks, NA, N/A, NaN, NULL, a full stop and errors such as #N/A."
    @update:model-value="set({ missing: splitCodes($event) })"
  />
</template>
