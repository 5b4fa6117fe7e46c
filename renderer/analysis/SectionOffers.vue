<script setup lang="ts">
import { Plus } from '@lucide/vue'
import type { ShownSection } from '../../electron/api'

/** The on-demand sections that have not been added yet. */
defineProps<{ sections: ShownSection[] }>()
defineEmits<{ add: [id: string] }>()
</script>

<template>
  <section aria-labelledby="more-title">
    <h2 id="more-title">Look further</h2>
    <p class="muted">Each is computed when you add it, and then becomes part of the report.</p>
    <div class="offers">
      <button v-for="{ id, title, onDemand } in sections" :key="id" type="button" @click="$emit('add', id)">
        <Plus aria-hidden="true" />
        <strong>{{ title }}</strong>
        <span class="hint">{{ onDemand }}</span>
      </button>
    </div>
  </section>
</template>

<style scoped>
.offers {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(260px, 1fr));
  gap: var(--space-2);
  margin-top: var(--space-1);
}
.offers button {
  display: grid;
  grid-template-columns: auto 1fr;
  align-content: start;
  gap: 0 var(--space-2);
  padding: 10px var(--space-3);
  border: 1px solid var(--border);
  border-radius: var(--radius);
}
.offers button:hover {
  border-color: var(--accent);
  background: var(--accent-soft);
}
.offers svg {
  grid-row: span 2;
  margin-top: 2px;
  color: var(--accent);
}
.offers strong {
  font-weight: 500;
}
</style>
