<script setup lang="ts">
import { Pencil, X } from '@lucide/vue'
import { computed, useTemplateRef, watch } from 'vue'
import { useTable } from '../../state/table'
import { UiButton } from '../../ui'
import { useSteps } from './steps'

const emit = defineEmits<{ edit: [index: number] }>()

const table = useTable()
const steps = useSteps()
const outcomes = computed(() => table.prepared!.outcomes)
/** While the host catches up, a place in this list may not be the same step's place in the project. */
const isCurrent = (): boolean => table.prepared!.data === steps.data.value
const hasFormula = (index: number): boolean => 'formula' in table.prepared!.data.steps[index]

const list = useTemplateRef('list')
watch(
  () => outcomes.value.length,
  (count, before) => count > before && list.value?.lastElementChild?.scrollIntoView({ block: 'nearest' }),
  { flush: 'post' },
)
</script>

<template>
  <section class="steps" aria-label="Preparation">
    <h2>Preparation</h2>
    <p v-for="note in table.prepared!.outline.notes" :key="note" class="hint">{{ note }}</p>
    <p v-if="!outcomes.length" class="hint">
      Your changes are listed here and in the report. The file itself is never changed.
    </p>
    <ol v-else ref="list">
      <li v-for="({ text, problem, warning }, index) in outcomes" :key="index">
        <span class="muted figures">{{ index + 1 }}</span>
        <div class="grow">
          <p :class="{ skipped: problem }">{{ text }}</p>
          <p v-if="problem" class="problem">Not applied. {{ problem }}</p>
          <p v-else-if="warning" class="warning">{{ warning }}</p>
        </div>
        <UiButton
          v-if="hasFormula(index)"
          variant="quiet"
          small
          :icon="Pencil"
          :label="`Change step ${index + 1}`"
          @click="isCurrent() && emit('edit', index)"
        />
        <UiButton
          variant="quiet"
          small
          :icon="X"
          :label="`Remove step ${index + 1}`"
          @click="isCurrent() && steps.remove(index)"
        />
      </li>
    </ol>
  </section>
</template>

<style scoped>
.steps {
  display: grid;
  align-content: start;
  gap: 6px;
  font-size: var(--text-small);
  overflow-wrap: anywhere;
}
h2 {
  font-size: var(--text-body);
}
ol {
  margin: 0 -6px 0 0;
  padding: 0;
}
li {
  display: flex;
  align-items: start;
}
li > span,
li > div {
  padding-block: 3px;
}
li > span {
  flex: none;
  min-width: 18px;
  padding-right: var(--space-1);
}
.skipped {
  color: var(--text-muted);
  text-decoration: line-through;
}
.problem {
  color: var(--danger);
}
.warning {
  color: var(--warning);
}
</style>
