<script setup lang="ts" generic="Value">
import { useId } from 'vue'
import type { FieldProps, Option } from './field'

defineProps<Omit<FieldProps, 'inline'> & { options: readonly Option<Value>[] }>()
const model = defineModel<Value>({ required: true })
const name = useId()
</script>

<template>
  <fieldset class="ui-segmented" :disabled="disabled" :aria-describedby="help && `${name}-help`">
    <legend :class="{ 'visually-hidden': hideLabel }">{{ label }}</legend>
    <div class="track">
      <label v-for="(option, index) in options" :key="index" :class="{ chosen: option.value === model }">
        <input v-model="model" type="radio" :name="name" :value="option.value" :disabled="option.disabled" />
        {{ option.label }}
      </label>
    </div>
    <p v-if="help" :id="`${name}-help`" class="hint">{{ help }}</p>
  </fieldset>
</template>

<style scoped>
.ui-segmented {
  position: relative;
}
.track {
  display: flex;
  padding: 2px;
  border-radius: var(--radius);
  background: var(--surface-hover);
}
label {
  position: relative;
  flex: auto;
  padding: 0 10px;
  border-radius: 4px;
  color: var(--text-muted);
  font-weight: 500;
  line-height: 24px;
  text-align: center;
  white-space: nowrap;
  user-select: none;
}
.chosen {
  background: var(--surface-raised);
  box-shadow: 0 0 0 1px var(--border-strong);
  color: var(--text);
}
label:has(:disabled) {
  opacity: 0.5;
}
input {
  position: absolute;
  inset: 0;
  width: 100%;
  height: 100%;
  margin: 0;
  border-radius: inherit;
  appearance: none;
}
p {
  margin-top: var(--space-1);
}
</style>
