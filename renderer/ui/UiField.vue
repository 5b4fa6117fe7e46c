<script setup lang="ts">
import { computed, useId } from 'vue'
import type { FieldProps } from './field'

const props = defineProps<FieldProps & { error?: string }>()
const id = useId()
const noteId = useId()

/** The attributes that tie a control to its label and its note. */
const control = computed(() => ({
  id,
  disabled: props.disabled,
  'aria-describedby': props.error || props.help ? noteId : undefined,
  'aria-invalid': props.error ? true : undefined,
}))
</script>

<template>
  <div class="ui-field" :class="{ inline: inline && !hideLabel }">
    <label :for="id" :class="{ 'visually-hidden': hideLabel }">{{ label }}</label>
    <slot :control="control" />
    <p v-if="error" :id="noteId" class="hint error" role="alert">{{ error }}</p>
    <p v-else-if="help" :id="noteId" class="hint">{{ help }}</p>
  </div>
</template>

<style scoped>
.ui-field {
  position: relative;
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  align-content: start;
  gap: var(--space-1);
  min-width: 0;
}
.inline {
  grid-template-columns: auto minmax(0, 1fr);
  align-items: center;
  column-gap: var(--space-2);
}
label {
  font-size: var(--text-small);
  font-weight: 500;
  overflow-wrap: anywhere;
}
p {
  grid-column: 1 / -1;
}
.error {
  color: var(--danger);
}
</style>
