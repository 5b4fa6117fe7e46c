<script setup lang="ts">
import { X } from '@lucide/vue'
import { UiButton, UiMessage } from '../ui'
import { dismiss, notices } from '../ui/notices'
</script>

<template>
  <aside class="notices stack" aria-label="Notices" aria-live="polite">
    <UiMessage v-for="notice in notices" :key="notice.text" class="notice" :tone="notice.tone">
      {{ notice.text }}
      <template #actions>
        <UiButton small variant="quiet" :icon="X" label="Dismiss" @click="dismiss(notice)" />
      </template>
    </UiMessage>
  </aside>
</template>

<style scoped>
.notices {
  position: fixed;
  z-index: 40;
  right: var(--space-5);
  bottom: var(--space-4);
  align-items: flex-end;
  gap: var(--space-2);
  max-width: 460px;
  pointer-events: none;
}
.notice {
  max-height: 40vh;
  overflow-y: auto;
  box-shadow: var(--shadow);
  pointer-events: auto;
}
</style>
