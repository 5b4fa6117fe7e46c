<script setup lang="ts" generic="Value extends { kind: string }">
import { computed } from 'vue'
import type { Choice } from '../../core/analysis/choice'
import { UiNumberField, UiSelect } from '../ui'

/** Picks one entry of a registry of priors or kernels, with its sentence and its parameters. */
const props = defineProps<{
  label: string
  registry: Record<string, Choice>
  /** The value to start a kind with, where the registry's defaults will not do. */
  initial?: (kind: Value['kind']) => Value | undefined
}>()
const model = defineModel<Value>({ required: true })

const options = computed(() => Object.entries(props.registry).map(([value, { label }]) => ({ value, label })))
const choice = computed(() => props.registry[model.value.kind])
const numbers = computed(() => model.value as Record<string, unknown> as Record<string, number>)

function choose(kind: string): void {
  const defaults = Object.entries(props.registry[kind].parameters).map(([name, { default: value }]) => [name, value])
  model.value = props.initial?.(kind) ?? { kind, ...Object.fromEntries(defaults) }
}
</script>

<template>
  <div class="choice stack">
    <UiSelect :model-value="model.kind" :label :options :help="choice.help" @update:model-value="choose" />
    <slot name="parameters">
      <UiNumberField
        v-for="(parameter, name) in choice.parameters"
        :key="`${model.kind} ${name}`"
        class="parameter"
        inline
        :model-value="numbers[name] ?? parameter.default"
        :label="parameter.label"
        :help="parameter.help"
        :above="parameter.above"
        :below="parameter.below"
        @update:model-value="model = { ...model, [name]: $event }"
      />
    </slot>
    <slot />
  </div>
</template>

<style scoped>
.choice {
  gap: var(--space-2);
}
.choice .parameter {
  grid-template-columns: minmax(10px, auto) 72px minmax(0, 1fr);
}
.choice .parameter :deep(p) {
  grid-column: 3;
  line-height: 1.2;
}
</style>
