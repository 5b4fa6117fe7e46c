<script setup lang="ts">
import { Download } from '@lucide/vue'
import type { Figure } from '../../core/report/figure'
import { fileStem } from '../../core/report/file-names'
import { type FigureBlock, figuresPerRow } from '../../core/report/report'
import { host } from '../host'
import { type MenuItem, messageOf, notify, UiButton, UiMenu } from '../ui'
import BreakableText from './breakable-text'
import FigureChart from './FigureChart.vue'

defineProps<{ block: FigureBlock; height?: number }>()

async function save(figure: Figure, format: 'svg' | 'png'): Promise<void> {
  try {
    const { figureFile } = await import('./save-figure')
    const saved = await host.saveBytes(
      `${fileStem(figure.title, 'figure')}.${format}`,
      await figureFile[format](figure),
    )
    if (saved) notify(`Saved ${saved.name}.`)
  } catch (error) {
    notify(`The figure was not saved. ${messageOf(error)}`, 'error')
  }
}

const menu = (figure: Figure): MenuItem[] => [
  { label: 'Save as SVG…', help: 'Sharp at any size, and editable', run: () => save(figure, 'svg') },
  { label: 'Save as PNG…', help: 'A picture for slides and mail', run: () => save(figure, 'png') },
]
</script>

<template>
  <div class="report-figures">
    <h3 v-if="block.title">{{ block.title }}</h3>
    <div class="grid" :style="{ '--per-row': figuresPerRow(block) }">
      <figure v-for="figure in block.figures" :key="figure.id" :data-figure="figure.id">
        <div class="row head">
          <component :is="block.title ? 'h4' : 'h3'" class="grow">
            <BreakableText :text="figure.title" />
          </component>
          <UiMenu :items="menu(figure)" align="end">
            <UiButton class="save" variant="quiet" small :icon="Download" :label="`Save figure: ${figure.title}`" />
          </UiMenu>
        </div>
        <FigureChart :figure :height />
        <figcaption v-if="figure.caption" class="hint">{{ figure.caption }}</figcaption>
      </figure>
    </div>
    <p v-if="block.caption" class="hint">{{ block.caption }}</p>
  </div>
</template>

<style scoped>
.grid {
  display: grid;
  grid-template-columns: repeat(var(--per-row), minmax(0, 1fr));
  gap: var(--space-3) var(--space-4);
}
/* Charts side by side start level, however their titles wrap. */
figure {
  display: grid;
  grid-row: span 3;
  grid-template-columns: minmax(0, 1fr);
  grid-template-rows: subgrid;
  align-content: start;
  gap: 0;
}
.head {
  align-items: end;
  overflow-wrap: anywhere;
}
.head > :first-child {
  padding-bottom: 3px;
  line-height: 1.35;
}
h4 {
  font-size: var(--text-small);
  font-weight: 500;
}
.hint {
  margin-top: var(--space-1);
  overflow-wrap: anywhere;
}
figure:not(:hover, :focus-within) .save:not([aria-expanded='true']) {
  opacity: 0.45;
}
</style>
