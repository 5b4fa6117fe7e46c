<script setup lang="ts">
import { onMounted, ref, useTemplateRef } from 'vue'
import { messageOf } from '../../ui'

/** `save` throws if the text does not fit the column. */
const props = defineProps<{ label: string; initial: string; selected: boolean; save: (text: string) => void }>()
/** By how many rows and columns the cursor then moves, unless the focus has gone elsewhere. */
const emit = defineEmits<{ done: [move?: [number, number]] }>()

const input = useTemplateRef('input')
const text = ref(props.initial)
const error = ref<string>()
let finished = false

onMounted(() => {
  input.value!.focus({ preventScroll: true })
  if (props.selected) input.value!.select()
})

function finish(move?: [number, number]): void {
  finished = true
  emit('done', move)
}

function commit(move?: [number, number]): void {
  if (finished) return
  try {
    props.save(text.value)
    finish(move)
  } catch (thrown) {
    error.value = messageOf(thrown)
  }
}

function onKeydown(event: KeyboardEvent): void {
  const back = event.shiftKey ? -1 : 1
  if (event.isComposing) return
  if (event.key === 'Escape') finish([0, 0])
  else if (event.key === 'Enter') commit([back, 0])
  else if (event.key === 'Tab') commit([0, back])
  else if (event.key === 'ArrowUp' || event.key === 'ArrowDown') commit([event.key === 'ArrowUp' ? -1 : 1, 0])
  else return
  event.preventDefault()
}
</script>

<template>
  <div class="editor">
    <input
      ref="input"
      v-model="text"
      class="input figures"
      autocomplete="off"
      :aria-label="label"
      :aria-invalid="!!error"
      @keydown="onKeydown"
      @input="error = undefined"
      @blur="commit()"
    />
    <p v-if="error" role="alert">{{ error }}</p>
  </div>
</template>

<style scoped>
.editor {
  position: absolute;
  z-index: 3;
}
input {
  height: 100%;
  border-radius: 0;
}
p {
  position: absolute;
  right: 0;
  bottom: calc(100% + 4px);
  width: 180px;
  padding: 6px var(--space-2);
  border-radius: var(--radius);
  background: var(--danger-soft);
  box-shadow: var(--shadow);
  font-size: var(--text-small);
  overflow-wrap: anywhere;
}
</style>
