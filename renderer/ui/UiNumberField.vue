<script setup lang="ts" generic="Value extends number | undefined">
import { ref, watch } from 'vue'
import type { FieldProps } from './field'
import { readNumber, type NumberLimits } from './read-number'
import UiField from './UiField.vue'

const props = defineProps<
  FieldProps &
    NumberLimits & {
      /** What the arrow keys add. A tenth of the value's leading digit if absent. */
      step?: number
      /** Lets the field be cleared, and says what that means. */
      placeholder?: string
    }
>()
/** Changes on Enter, on leaving the field and with the arrow keys, and only to a value within the limits. */
const model = defineModel<Value>({ required: true })
const text = ref('')
const error = ref<string>()

function reset(): void {
  text.value = String(model.value ?? '')
  error.value = undefined
}
watch(model, reset, { immediate: true })

function commit(): void {
  const cleared = props.placeholder !== undefined && !text.value.trim()
  const reading = cleared ? { value: undefined } : readNumber(text.value, props)
  error.value = 'error' in reading ? reading.error : undefined
  if ('value' in reading) model.value = reading.value as Value
}

function nudge(direction: 1 | -1): void {
  const from = model.value ?? props.min ?? 0
  const step = props.step ?? (props.integer ? 1 : 10 ** (Math.floor(Math.log10(Math.abs(from) || 1)) - 1))
  const reading = readNumber((from + direction * step).toPrecision(12), props)
  if ('value' in reading) model.value = reading.value as Value
}
</script>

<template>
  <UiField v-slot="{ control }" v-bind="{ label, help, hideLabel, inline, disabled, error }">
    <input
      v-model="text"
      class="input figures"
      inputmode="decimal"
      autocomplete="off"
      :placeholder="placeholder"
      v-bind="control"
      @change="commit"
      @keydown.up.prevent="nudge(1)"
      @keydown.down.prevent="nudge(-1)"
      @keydown.esc="reset"
    />
  </UiField>
</template>
