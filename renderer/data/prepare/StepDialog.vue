<script setup lang="ts">
import { computed, ref, useId, watch } from 'vue'
import type { Step } from '../../../core/data/prepare/steps'
import { formatCount, formatNumber } from '../../../core/report/format'
import { UiButton, UiDialog, UiMessage } from '../../ui'
import { useSteps, useTrial } from './steps'

/** A form for one step, which tries the step as it is written. `index` is that of a step being changed. */
const props = defineProps<{
  title: string
  description?: string
  action: string
  step?: Step
  index?: number
  wide?: boolean
}>()
const emit = defineEmits<{ close: [] }>()

const form = useId()
const steps = useSteps()
const trial = useTrial(() => props.step, props.index)
const problem = computed(() => trial.error ?? trial.reply?.problem)
const firstValues = computed(() => trial.reply?.values?.map((value) => formatNumber(value, 4) || 'missing').join(';  '))

// Enter may come before the trial of the last keystroke has.
const submitted = ref(false)
watch([submitted, () => trial.pending], () => {
  if (!submitted.value || trial.pending) return
  submitted.value = false
  if (!props.step || problem.value) return
  steps.put(props.step, props.index)
  emit('close')
})
</script>

<template>
  <UiDialog :title :description :size="wide ? 'medium' : 'small'" @close="emit('close')">
    <form :id="form" class="stack" @submit.prevent="submitted = true"><slot /></form>
    <div class="trial stack" role="status" :class="{ stale: trial.pending }">
      <UiMessage v-if="problem" tone="error">{{ problem }}</UiMessage>
      <template v-else-if="trial.reply">
        <dl v-if="trial.reply.levels" class="muted figures">
          <template v-for="[level, count] in trial.reply.levels" :key="level">
            <dt class="truncate">{{ level }}</dt>
            <dd>{{ formatCount(count, 'row') }}</dd>
          </template>
        </dl>
        <p v-else class="muted figures">{{ firstValues ? `First values: ${firstValues}` : trial.reply.text }}</p>
        <UiMessage v-if="trial.reply.warning" tone="warning">{{ trial.reply.warning }}</UiMessage>
      </template>
    </div>
    <template #footer>
      <UiButton @click="emit('close')">Cancel</UiButton>
      <UiButton variant="primary" type="submit" :form :disabled="!step || (!!problem && !trial.pending)">{{
        action
      }}</UiButton>
    </template>
  </UiDialog>
</template>

<style scoped>
.trial {
  gap: var(--space-2);
  min-height: 64px;
  overflow-wrap: anywhere;
  white-space: pre-wrap;
}
dl {
  display: grid;
  grid-template-columns: minmax(0, max-content) max-content;
  column-gap: var(--space-5);
  margin: 0;
}
dd {
  margin: 0;
  text-align: right;
}
.stale {
  opacity: 0.6;
}
</style>
