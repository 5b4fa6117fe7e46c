<script setup lang="ts" generic="Key extends string">
import { computed } from 'vue'
import type { Choice } from '../../../core/analysis/choice'
import { UiSelect } from '../../ui'

/** Picks an entry of a registry by its key, and shows its sentence. */
const props = defineProps<{ label: string; registry: Record<Key, Choice> }>()
const model = defineModel<Key>({ required: true })

const options = computed(() =>
  Object.entries<Choice>(props.registry).map(([value, { label }]) => ({ value: value as Key, label })),
)
</script>

<template>
  <UiSelect v-model="model" :label :options :help="registry[model].help" />
</template>
