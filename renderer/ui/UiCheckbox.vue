<script setup lang="ts">
import { useId } from 'vue'

defineProps<{ label: string; help?: string; disabled?: boolean; indeterminate?: boolean }>()
const model = defineModel<boolean>({ required: true })
const id = useId()
</script>

<template>
  <div class="ui-checkbox" :class="{ muted: disabled }">
    <input
      :id="id"
      v-model="model"
      type="checkbox"
      :disabled="disabled"
      :indeterminate="indeterminate"
      :aria-describedby="help && `${id}-help`"
    />
    <label :for="id">{{ label }}</label>
    <p v-if="help" :id="`${id}-help`" class="hint">{{ help }}</p>
  </div>
</template>

<style scoped>
.ui-checkbox {
  display: grid;
  grid-template-columns: auto minmax(0, 1fr);
  column-gap: 7px;
}
input {
  width: 14px;
  height: 14px;
  margin: 5px 0;
  outline-offset: 1px;
}
label {
  padding: 2px 0;
  overflow-wrap: anywhere;
}
p {
  grid-column: 2;
}
</style>
