<script setup lang="ts">
import type { FieldProps } from './field'
import UiField from './UiField.vue'

defineProps<FieldProps & { placeholder?: string; error?: string; rows?: number }>()
const model = defineModel<string>({ default: '' })
</script>

<template>
  <UiField v-slot="{ control }" v-bind="{ label, help, hideLabel, inline, disabled, error }">
    <textarea v-if="rows" v-model="model" class="input" :rows="rows" :placeholder="placeholder" v-bind="control" />
    <input v-else v-model="model" class="input" autocomplete="off" :placeholder="placeholder" v-bind="control" />
  </UiField>
</template>

<style scoped>
textarea {
  height: auto;
  padding-block: 5px;
  resize: vertical;
}
</style>
