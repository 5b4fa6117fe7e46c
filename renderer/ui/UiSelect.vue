<script setup lang="ts" generic="Value">
import { ChevronDown } from '@lucide/vue'
import type { FieldProps, Option } from './field'
import UiField from './UiField.vue'

defineProps<FieldProps & { options: readonly Option<Value>[] }>()
const model = defineModel<Value>({ required: true })
</script>

<template>
  <UiField v-slot="{ control }" v-bind="{ label, help, hideLabel, inline, disabled }">
    <div class="ui-select">
      <select v-model="model" class="input truncate" v-bind="control">
        <option v-for="(option, index) in options" :key="index" :value="option.value" :disabled="option.disabled">
          {{ option.label }}
        </option>
      </select>
      <ChevronDown aria-hidden="true" />
    </div>
  </UiField>
</template>

<style scoped>
.ui-select {
  position: relative;
}
select {
  padding-right: 26px;
  appearance: none;
}
svg {
  position: absolute;
  top: 7px;
  right: 7px;
  color: var(--text-muted);
  pointer-events: none;
}
</style>
