<script setup lang="ts">
import { ChevronDown } from '@lucide/vue'
import { computed, useTemplateRef } from 'vue'
import { formulaFunctions } from '../../../core/data/prepare/functions'
import { nameInFormula } from '../../../core/data/prepare/syntax'
import NamePicker from '../../forms/NamePicker.vue'
import { useTable } from '../../state/table'
import { UiButton, UiField, UiMenu } from '../../ui'

defineProps<{ label: string; placeholder: string; help: string }>()
const formula = defineModel<string>({ required: true })

const table = useTable()
const names = computed(() => table.columns.map((column) => column.name))
const input = useTemplateRef('input')

/** In place of the selection, or around it if there is an `after`. */
function insert(before: string, after?: string): void {
  const field = input.value!
  const [start, end] = [field.selectionStart!, field.selectionEnd!]
  const inner = after === undefined ? '' : field.value.slice(start, end)
  field.setRangeText(before + inner + (after ?? ''), start, end)
  formula.value = field.value
  const caret = start + before.length + inner.length
  field.focus()
  field.setSelectionRange(caret, caret)
}

const functions = [...formulaFunctions].map(([name, { usage, help }]) => ({
  label: usage,
  help,
  run: () => insert(`${name}(`, ')'),
}))
</script>

<template>
  <UiField v-slot="{ control }" :label :help>
    <input ref="input" v-model="formula" class="input formula" autocomplete="off" :placeholder v-bind="control" />
  </UiField>
  <div class="row">
    <NamePicker
      class="names"
      label="Insert a column"
      hide-label
      placeholder="Insert a column"
      :names
      @pick="insert(nameInFormula($event))"
    />
    <UiMenu :items="functions">
      <UiButton>Insert a function <ChevronDown aria-hidden="true" /></UiButton>
    </UiMenu>
  </div>
</template>

<style scoped>
.formula {
  height: 34px;
  font-family: var(--font-mono);
}
.names {
  width: 240px;
}
</style>
