<script setup lang="ts">
import { useFocusWithin } from '@vueuse/core'
import { ref, useTemplateRef, watch } from 'vue'
import type { Control } from '../../core/report/report'
import { UiCheckbox, UiField, UiNumberField, UiSelect } from '../ui'
import type { ViewChange } from './view-change'

const props = defineProps<{ control: Control }>()
const emit = defineEmits<{ change: [change: ViewChange] }>()

// The user's latest value stands until a result catches up with it, so that a late result cannot undo a keystroke.
const pending = ref<Control['value']>()
const { focused } = useFocusWithin(useTemplateRef('root'))
watch(
  () => props.control,
  ({ value }) => {
    if (value === pending.value || !focused.value) pending.value = undefined
  },
)

const shown = <Value,>(value: Value): Value => (pending.value as Value | undefined) ?? value

function set(value: Control['value']): void {
  pending.value = value
  emit('change', { key: props.control.key, entry: props.control.entry, value })
}

/** A date that is half typed has no value. */
function setDate({ target }: Event): void {
  const { value } = target as HTMLInputElement
  if (value) set(value)
}
</script>

<template>
  <div ref="root" class="report-control" :class="control.input">
    <UiSelect
      v-if="control.input === 'select'"
      :label="control.label"
      :options="control.options"
      :model-value="shown(control.value)"
      @update:model-value="set"
    />
    <UiNumberField
      v-else-if="control.input === 'number'"
      :label="control.label"
      :min="control.min"
      :max="control.max"
      :step="control.step"
      :model-value="shown(control.value)"
      @update:model-value="set"
    />
    <UiField v-else-if="control.input === 'date'" v-slot="{ control: attributes }" :label="control.label">
      <input v-bind="attributes" class="input" type="date" :value="shown(control.value)" @change="setDate" />
    </UiField>
    <UiCheckbox v-else :label="control.label" :model-value="shown(control.value)" @update:model-value="set" />
  </div>
</template>

<style scoped>
.report-control {
  min-width: 96px;
  max-width: 260px;
}
.report-control :deep(label) {
  font-size: var(--text-small);
}
/* As wide as its label, within limits. */
.number {
  min-width: 104px;
  max-width: 222px;
}
.number :deep(input) {
  width: 0;
  min-width: 100%;
}
.toggle {
  display: flex;
  align-items: center;
  height: var(--control-height);
}
</style>
