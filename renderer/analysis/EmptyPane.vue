<script setup lang="ts">
defineProps<{ title: string }>()
</script>

<template>
  <div class="empty-pane grow">
    <h2>{{ title }}</h2>
    <p class="muted"><slot /></p>
    <slot name="actions" />
  </div>
</template>

<style scoped>
.empty-pane {
  display: grid;
  place-content: center;
  justify-items: center;
  gap: var(--space-2);
  padding: var(--space-5) var(--space-5) 12vh;
  text-align: center;
}
p {
  max-width: 360px;
}
</style>
