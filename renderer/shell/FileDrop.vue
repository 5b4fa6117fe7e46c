<script setup lang="ts">
import { FileUp } from '@lucide/vue'
import { useEventListener } from '@vueuse/core'
import { ref } from 'vue'
import { isDialogOpen } from '../state/commands'
import { useFiles } from '../state/files'

const files = useFiles()
const hovering = ref(false)

const carriesFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes('Files') ?? false

useEventListener('dragover', (event) => {
  if (!carriesFiles(event)) return
  event.preventDefault()
  hovering.value = !isDialogOpen()
})
useEventListener('dragleave', (event) => event.relatedTarget || (hovering.value = false))
useEventListener('drop', (event) => {
  if (!carriesFiles(event)) return
  event.preventDefault()
  hovering.value = false
  if (!isDialogOpen()) void files.openDropped(event.dataTransfer!.files[0])
})
</script>

<template>
  <div v-if="hovering" class="file-drop">
    <p class="row"><FileUp aria-hidden="true" /> Drop to open</p>
  </div>
</template>

<style scoped>
.file-drop {
  position: fixed;
  z-index: 50;
  inset: var(--space-2);
  display: grid;
  place-items: center;
  border: 2px dashed var(--accent);
  border-radius: var(--radius-large);
  background: color-mix(in srgb, var(--accent-soft) 88%, transparent);
  color: var(--accent);
  font-size: 18px;
  font-weight: 600;
  pointer-events: none;
}
svg {
  width: 24px;
  height: 24px;
}
</style>
