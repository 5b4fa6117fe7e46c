<script setup lang="ts" generic="Value extends number | undefined">
import { useTimeoutFn } from '@vueuse/core'
import { computed, ref, watch } from 'vue'
import type { FieldProps } from './field'
import { readNumber, type NumberLimits } from './read-number'
import UiField from './UiField.vue'

const PAUSE_MS = 600

const props = defineProps<
  FieldProps &
    NumberLimits & {
      /** What the arrow keys add. A tenth of the value's leading digit if absent. */
      step?: number
      /** Lets the field be cleared, and says what that means. */
      placeholder?: string
    }
>()
/** Changes on Enter, after a pause in typing, on leaving and with the arrow keys, and only to a value within the limits. */
const model = defineModel<Value>({ required: true })
const text = ref('')
const error = ref<string>()

const reading = computed(() =>
  props.placeholder !== undefined && !text.value.trim() ? { value: undefined } : readNumber(text.value, props),
)

function reset(): void {
  text.value = String(model.value ?? '')
  error.value = undefined
}

// Text that already means the value stays as it is typed, such as “1.” on the way to “1.5”.
watch(model, (value) => ('value' in reading.value && reading.value.value === value) || reset(), { immediate: true })

function accept(): void {
  if (!('value' in reading.value)) return
  error.value = undefined
  model.value = reading.value.value as Value
}
const pause = useTimeoutFn(accept, PAUSE_MS, { immediate: false })

function commit(): void {
  pause.stop()
  if ('error' in reading.value) error.value = reading.value.error
  else accept()
}

function nudge(direction: 1 | -1): void {
  const from = model.value ?? props.min ?? 0
  const step = props.step ?? (props.integer ? 1 : 10 ** (Math.floor(Math.log10(Math.abs(from) || 1)) - 1))
  const next = readNumber((from + direction * step).toPrecision(12), props)
  if ('value' in next) model.value = next.value as Value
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
      @input="pause.start()"
      @change="commit"
      @keydown.up.prevent="nudge(1)"
      @keydown.down.prevent="nudge(-1)"
      @keydown.esc="reset"
    />
  </UiField>
</template>
