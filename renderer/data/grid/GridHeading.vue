<script setup lang="ts">
import { TriangleAlert } from '@lucide/vue'
import { computed } from 'vue'
import { TYPE_NAMES } from '../../../core/data/import/options'
import type { ColumnOutline, ColumnSummary } from '../../../core/data/view/types'
import { formatInteger } from '../../../core/report/format'
import { briefSummary, TYPE_ICONS } from '../columns'
import MiniHistogram from '../MiniHistogram.vue'

const props = defineProps<{ column: ColumnOutline; summary?: ColumnSummary }>()

const doubt = computed(
  () =>
    props.column.fault ?? (props.summary?.similar?.length ? 'Some levels differ only by case or spacing.' : undefined),
)
</script>

<template>
  <div class="heading" role="columnheader">
    <div class="name row">
      <span class="grow truncate" :title="column.name">{{ column.name }}</span>
      <span v-if="doubt" class="doubt row" role="img" :aria-label="doubt" :title="doubt"><TriangleAlert /></span>
    </div>
    <div class="type hint row">
      <slot>
        <component :is="TYPE_ICONS[column.type]" aria-hidden="true" />
        {{ TYPE_NAMES[column.type] }}
      </slot>
    </div>
    <div class="shape row">
      <MiniHistogram v-if="summary" class="grow" :counts="summary.histogram" :spaced="!!summary.counts" />
      <span v-if="summary?.missing" class="gaps figures">{{ formatInteger(summary.missing) }}<br />missing</span>
    </div>
    <div class="hint figures truncate">{{ summary && briefSummary(summary) }}</div>
  </div>
</template>

<style scoped>
.heading {
  display: grid;
  grid-template: 19px 22px 24px 18px / minmax(0, 1fr);
  padding: 7px var(--space-2) 0;
}
.name {
  gap: var(--space-1);
  font-weight: 600;
}
.doubt {
  color: var(--warning);
}
.type {
  gap: var(--space-1);
}
.type > .lucide {
  width: 12px;
  height: 12px;
}
.shape {
  align-items: end;
  gap: var(--space-1);
  padding-bottom: 2px;
}
.shape svg {
  height: 20px;
}
.gaps {
  color: var(--text-muted);
  font-size: 10px;
  line-height: 10px;
  text-align: right;
}
</style>
