<script setup lang="ts">
import { computed, useId } from 'vue'
import type { Block, Section } from '../../core/report/report'
import type { ShownSection, TableRequest } from '../../electron/api'
import { UiMessage } from '../ui'
import NamedText from './named-text'
import ReportControl from './ReportControl.vue'
import ReportFigures from './ReportFigures.vue'
import ReportTable from './ReportTable.vue'
import type { ViewChange } from './view-change'

const props = defineProps<{
  section: Section & Pick<ShownSection, 'clipped'>
  /** The request that gave the section, by which the host finds the whole of its tables. */
  from?: TableRequest['from']
  /** The columns that a finding may mention. */
  names: string[]
}>()
const emit = defineEmits<{ change: [change: ViewChange] }>()
const titleId = useId()

/** Keys that survive a warning's coming and going, so that controls keep their focus and tables their sorting. */
const keyed = computed(() => {
  const seen = new Map<Block['type'], number>()
  const shown = props.section.blocks.filter((block) => block.type !== 'table' || !block.sheetsOnly)
  return shown.map((block) => {
    seen.set(block.type, (seen.get(block.type) ?? 0) + 1)
    return { block, key: block.type === 'table' ? `table ${block.id}` : `${block.type} ${seen.get(block.type)}` }
  })
})
</script>

<template>
  <section class="report-section" :aria-labelledby="titleId" :data-section="section.id">
    <div class="row">
      <h2 :id="titleId" class="grow">{{ section.title }}</h2>
      <slot name="actions" />
    </div>
    <UiMessage v-if="section.error" tone="error">{{ section.error }}</UiMessage>
    <template v-for="{ block, key } in keyed" :key="key">
      <ReportTable
        v-if="block.type === 'table'"
        :block="block"
        :origin="from && { from, section: section.id }"
        :whole-rows="section.clipped?.find(({ id }) => id === block.id)?.rows"
        @change="emit('change', $event)"
      />
      <ReportFigures v-else-if="block.type === 'figures'" :block="block" />
      <div v-else-if="block.type === 'controls'" class="controls">
        <ReportControl
          v-for="control in block.controls"
          :key="`${control.input} ${control.key} ${control.entry}`"
          :control="control"
          @change="emit('change', $event)"
        />
        <p v-if="block.help" class="hint">{{ block.help }}</p>
      </div>
      <UiMessage v-else-if="block.style === 'warning'" tone="warning">{{ block.text }}</UiMessage>
      <p v-else-if="block.style === 'finding'" class="finding"><NamedText :text="block.text" :names /></p>
      <p v-else :class="block.style">{{ block.text }}</p>
    </template>
  </section>
</template>

<style scoped>
.report-section {
  display: flex;
  flex-direction: column;
  gap: var(--space-3);
  min-width: 0;
}
.report-table:not(:last-child),
.report-figures:not(:last-child) {
  margin-bottom: var(--space-2);
}
.controls {
  display: flex;
  flex-wrap: wrap;
  align-items: end;
  gap: var(--space-2) var(--space-3);
}
.controls p {
  width: 100%;
}
h2,
p {
  overflow-wrap: anywhere;
  white-space: pre-line;
}
.finding {
  font-size: 14.5px;
  line-height: 1.5;
}
.finding :deep(b) {
  font-weight: 600;
}
.note,
.reference {
  color: var(--text-muted);
  font-size: var(--text-small);
}
.reference {
  padding-left: var(--space-4);
  text-indent: calc(-1 * var(--space-4));
}
.reference + .reference {
  margin-top: calc(-1 * var(--space-2));
}
.finding + .finding {
  margin-top: calc(-1 * var(--space-1));
}
</style>
