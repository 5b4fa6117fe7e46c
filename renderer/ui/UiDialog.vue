<script setup lang="ts">
import { X } from '@lucide/vue'
import { DialogContent, DialogDescription, DialogOverlay, DialogPortal, DialogRoot, DialogTitle } from 'reka-ui'
import UiButton from './UiButton.vue'

const { size = 'small' } = defineProps<{
  title: string
  description?: string
  /** 440, 720 and 1,120 pixels wide. A large one also fills the window's height. */
  size?: 'small' | 'medium' | 'large'
}>()
/** Mount it with `v-if`. Escape and the cross ask to close it; a stray click outside does not. */
const emit = defineEmits<{ close: [] }>()
</script>

<template>
  <DialogRoot open @update:open="emit('close')">
    <DialogPortal>
      <DialogOverlay class="ui-dialog-backdrop" />
      <DialogContent class="ui-dialog" :class="size" @interact-outside.prevent>
        <div class="ui-dialog-head">
          <DialogTitle>{{ title }}</DialogTitle>
          <DialogDescription class="muted">{{ description }}</DialogDescription>
        </div>
        <div v-if="$slots.default" class="ui-dialog-body stack"><slot /></div>
        <div v-if="$slots.footer" class="ui-dialog-foot row"><slot name="footer" /></div>
        <UiButton class="ui-dialog-close" variant="quiet" :icon="X" label="Close" @click="emit('close')" />
      </DialogContent>
    </DialogPortal>
  </DialogRoot>
</template>

<style>
.ui-dialog-backdrop {
  position: fixed;
  z-index: 20;
  inset: 0;
  background: var(--backdrop);
}
.ui-dialog {
  position: fixed;
  z-index: 20;
  inset: 0;
  display: flex;
  flex-direction: column;
  width: 440px;
  max-width: calc(100vw - 48px);
  height: fit-content;
  max-height: calc(100vh - 48px);
  margin: auto;
  border-radius: var(--radius-large);
  outline: none;
  background: var(--surface);
  box-shadow: var(--shadow);
}
.ui-dialog.medium {
  width: 720px;
}
.ui-dialog.large {
  width: 1120px;
  height: 860px;
}
.ui-dialog-head {
  padding: var(--space-4) 52px var(--space-3) 20px;
  overflow-wrap: anywhere;
}
.ui-dialog-body {
  flex: auto;
  min-height: 0;
  padding: 2px 20px var(--space-4);
  overflow: auto;
}
.ui-dialog-foot {
  justify-content: flex-end;
  padding: var(--space-3) 20px;
  border-top: 1px solid var(--border);
}
.ui-dialog-close {
  position: absolute;
  top: var(--space-3);
  right: var(--space-3);
}
</style>
