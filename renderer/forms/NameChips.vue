<script setup lang="ts">
import { X } from '@lucide/vue'

defineProps<{ label: string; names: string[] }>()
defineEmits<{ remove: [index: number] }>()
</script>

<template>
  <ul v-if="names.length" class="chips" :aria-label="label">
    <li v-for="(name, index) in names" :key="index">
      <span class="truncate" :title="name">{{ name }}</span>
      <button type="button" :aria-label="`Remove ${name}`" @click="$emit('remove', index)">
        <X aria-hidden="true" />
      </button>
    </li>
  </ul>
</template>

<style scoped>
.chips {
  display: flex;
  flex-wrap: wrap;
  gap: var(--space-1);
  max-height: 164px;
  margin: 0;
  padding: 0;
  overflow-y: auto;
  list-style: none;
}
li {
  display: flex;
  align-items: center;
  max-width: 100%;
  padding-left: var(--space-2);
  border-radius: var(--radius);
  background: var(--accent-soft);
}
button {
  display: grid;
  flex: none;
  place-items: center;
  width: 24px;
  height: 24px;
  border-radius: var(--radius);
  color: var(--text-muted);
}
button:hover {
  background: var(--surface-hover);
}
button svg {
  width: 13px;
}
</style>
