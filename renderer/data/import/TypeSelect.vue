<script setup lang="ts">
import { ChevronDown } from '@lucide/vue'
import type { ColumnType } from '../../../core/data/import/options'
import type { ColumnOutline } from '../../../core/data/view/types'
import { TYPE_ICONS, TYPE_OPTIONS } from '../columns'

/** Small enough for a column's heading. Only the `current` column's is a tab stop. */
defineProps<{ column: ColumnOutline; current: boolean }>()
const emit = defineEmits<{ choose: [type: ColumnType] }>()
</script>

<template>
  <div class="type-select">
    <component :is="TYPE_ICONS[column.type]" aria-hidden="true" />
    <select
      class="input"
      :aria-label="`Type of ${column.name}`"
      :tabindex="current ? 0 : -1"
      :value="column.type"
      @change="emit('choose', ($event.target as HTMLSelectElement).value as ColumnType)"
    >
      <option v-for="{ value, label } in TYPE_OPTIONS" :key="value" :value>{{ label }}</option>
    </select>
    <ChevronDown aria-hidden="true" />
  </div>
</template>

<style scoped>
.type-select {
  position: relative;
  flex: 1;
  margin-inline: -2px;
}
select {
  display: block;
  height: 20px;
  padding: 0 18px 0 20px;
  border-color: var(--border);
  border-radius: 4px;
  color: var(--text);
  appearance: none;
}
svg {
  position: absolute;
  top: 4px;
  left: 5px;
  width: 12px;
  height: 12px;
  pointer-events: none;
}
svg:last-child {
  right: 4px;
  left: auto;
}
</style>
