<script setup lang="ts">
import { computed } from 'vue'
import type { FieldProps } from '../ui/field'
import NameChips from './NameChips.vue'
import NamePicker from './NamePicker.vue'

/** Chooses any number of `names`. */
const props = defineProps<FieldProps & { names: string[]; placeholder: string }>()
const chosen = defineModel<string[]>({ required: true })

const others = computed(() => {
  const taken = new Set(chosen.value)
  return props.names.filter((name) => !taken.has(name))
})
</script>

<template>
  <NamePicker v-bind="props" :names="others" @pick="chosen = [...chosen, $event]">
    <NameChips :label="`${label}: chosen`" :names="chosen" @remove="chosen = chosen.toSpliced($event, 1)" />
  </NamePicker>
</template>
