<script setup lang="ts">
import { useWindowSize } from '@vueuse/core'
import { computed, ref, watchEffect } from 'vue'
import type { ColumnOutline, FirstLookRequest } from '../../core/data/view/types'
import type { Figure } from '../../core/report/figure'
import { host } from '../host'
import ReportFigures from '../report/ReportFigures.vue'
import { useTable } from '../state/table'
import { UiMessage } from '../ui'
import ColumnChoice from './ColumnChoice.vue'
import { useRequest, type Requested } from './request'

/** `column` is the one to start from, if it holds numbers. */
const props = defineProps<{ column: ColumnOutline }>()

/** In pixels: what the window needs besides a figure, and the most that a small map takes. */
const AROUND_FIGURE = 270
const MAP_MARGIN = 70
const MAP_ROW = 64

const screen = useWindowSize()
const height = computed(() => Math.min(Math.max(screen.height.value - AROUND_FIGURE, 420), 720))

const table = useTable()
const usable = computed(() => table.columns.filter(({ kind, fault }) => kind !== 'label' && !fault))
const numeric = computed(() => usable.value.filter(({ kind }) => kind === 'numeric'))
const categorical = computed(() => usable.value.filter(({ kind }) => kind === 'categorical'))

const y = ref(props.column.kind === 'numeric' ? props.column.name : undefined)
const [x, colour, around] = [ref<string>(), ref<string>(), ref<string>()]
// A choice gives way when its column is renamed, removed or retyped.
watchEffect(() => {
  const among = (columns: ColumnOutline[], name?: string): string | undefined =>
    columns.find((column) => column.name === name)?.name
  y.value = among(usable.value, y.value) ?? (numeric.value.at(-1) ?? usable.value.at(-1))?.name
  x.value =
    among(usable.value, x.value) ?? [...numeric.value, ...usable.value].find(({ name }) => name !== y.value)?.name
  colour.value = among(categorical.value, colour.value)
  around.value = among(numeric.value, around.value)
})

const draw = (look: () => FirstLookRequest | undefined): Requested<Figure> =>
  useRequest(() => look() && { data: table.prepared!.data, look: look()! }, host.firstLook)
const scatter = draw(() =>
  x.value && y.value ? { plot: 'scatter', x: x.value, y: y.value, colour: colour.value } : undefined,
)
const map = draw(() => ({ plot: 'correlation', around: around.value }))
</script>

<template>
  <div class="first-look">
    <section class="stack" aria-label="Scatter plot">
      <div class="columns">
        <ColumnChoice v-model="y" label="Vertical axis" :columns="usable" />
        <ColumnChoice v-model="x" label="Horizontal axis" :columns="usable" />
        <ColumnChoice
          v-if="categorical.length"
          v-model="colour"
          label="Colour by"
          :columns="categorical"
          none="Nothing"
        />
      </div>
      <ReportFigures
        v-if="scatter.reply"
        :class="{ stale: scatter.pending }"
        :block="{ type: 'figures', figures: [scatter.reply] }"
        :height
      />
      <UiMessage v-else-if="!scatter.pending">{{ scatter.error ?? 'A scatter plot needs two columns.' }}</UiMessage>
    </section>
    <section class="stack" aria-label="Correlation map">
      <div class="order">
        <ColumnChoice
          v-model="around"
          label="Order by correlation with"
          :columns="numeric"
          none="Nothing: as in the table"
        />
      </div>
      <ReportFigures
        v-if="map.reply"
        :class="{ stale: map.pending }"
        :block="{ type: 'figures', figures: [map.reply] }"
        :height="Math.min(height, MAP_MARGIN + MAP_ROW * numeric.length)"
      />
      <UiMessage v-else-if="map.error">{{ map.error }}</UiMessage>
    </section>
  </div>
</template>

<style scoped>
.first-look {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(440px, 1fr));
  align-content: start;
  gap: var(--space-5) 36px;
  padding: var(--space-4) var(--space-5);
  overflow-y: auto;
}
.order {
  width: 240px;
}
.stale {
  opacity: 0.55;
}
</style>
