<script setup lang="ts">
import { computed } from 'vue'
import type { ColumnOutline } from '../../core/data/view/types'
import NamePicker from '../forms/NamePicker.vue'
import { UiSelect } from '../ui'

/** More columns than this are found by typing. */
const LISTED = 100

/** With `none`, no column is also a choice, of that name. */
const props = defineProps<{ label: string; columns: ColumnOutline[]; none?: string }>()
const name = defineModel<string | undefined>({ required: true })

const names = computed(() => props.columns.map((column) => column.name))
const options = computed(() => [
  ...(props.none ? [{ value: undefined, label: props.none }] : []),
  ...names.value.map((value) => ({ value, label: value })),
])
</script>

<template>
  <UiSelect v-if="names.length <= LISTED" v-model="name" :label :options />
  <NamePicker
    v-else
    class="chosen"
    :label
    :names="none ? [none, ...names] : names"
    :placeholder="name ?? none ?? ''"
    @pick="name = names.includes($event) ? $event : undefined"
  />
</template>

<style scoped>
.chosen :deep(input:not(:focus))::placeholder {
  color: var(--text);
}
</style>
