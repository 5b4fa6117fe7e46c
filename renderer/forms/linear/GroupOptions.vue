<script setup lang="ts">
import { X } from '@lucide/vue'
import { computed } from 'vue'
import type { LinearAnalysis } from '../../../core/linear/analysis'
import { listNames } from '../../../core/report/format'
import { UiButton, UiDisclosure } from '../../ui'
import { useFields } from '../fields'
import NamePicker from '../NamePicker.vue'
import NamesField from '../NamesField.vue'

const props = defineProps<{ predictors: string[] }>()
const analysis = defineModel<LinearAnalysis>({ required: true })
const field = useFields(analysis)

const names = computed(() => field.groups.map(({ name }) => name))
const ungrouped = computed(() => {
  const grouped = new Set(field.groups.flatMap((group) => group.predictors))
  return props.predictors.filter((name) => !grouped.has(name))
})

function start(predictor: string): void {
  let number = 1
  while ([...names.value, ...props.predictors].includes(`Group ${number}`)) number++
  field.groups = [...field.groups, { name: `Group ${number}`, predictors: [predictor] }]
}

function setMembers(index: number, predictors: string[]): void {
  const { groups } = field
  field.groups = predictors.length ? groups.with(index, { ...groups[index], predictors }) : groups.toSpliced(index, 1)
}

function rename(index: number, input: HTMLInputElement): void {
  const group = field.groups[index]
  const name = input.value.trim() || group.name
  input.value = name
  const always = field.always.map((term) => (term === group.name ? name : term))
  analysis.value = { ...analysis.value, always, groups: field.groups.with(index, { ...group, name }) }
}
</script>

<template>
  <UiDisclosure title="Groups" :summary="listNames(names, 3)">
    <div v-for="(group, index) in field.groups" :key="index" class="group stack">
      <div class="row">
        <input
          class="input"
          :value="group.name"
          :aria-label="`Name of group ${index + 1}`"
          @change="rename(index, $event.target as HTMLInputElement)"
        />
        <UiButton variant="quiet" :icon="X" :label="`Remove ${group.name}`" @click="setMembers(index, [])" />
      </div>
      <NamesField
        hide-label
        :label="`Predictors in ${group.name}`"
        placeholder="Add a predictor"
        :names="ungrouped"
        :model-value="group.predictors"
        @update:model-value="setMembers(index, $event)"
      />
    </div>
    <NamePicker
      label="New group"
      placeholder="Choose its first predictor"
      help="A group’s predictors enter and leave a model together, as one term."
      :names="ungrouped"
      @pick="start"
    />
  </UiDisclosure>
</template>

<style scoped>
.group {
  gap: var(--space-1);
  padding: var(--space-2);
  border: 1px solid var(--border);
  border-radius: var(--radius);
}
</style>
