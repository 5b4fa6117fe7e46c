<script setup lang="ts">
import { ChevronDown, Plus, X } from '@lucide/vue'
import { until } from '@vueuse/core'
import { computed, nextTick, onMounted, useTemplateRef, watchPostEffect } from 'vue'
import type { AnalysisRequest, CompareRequest, ShownSection } from '../../electron/api'
import ReportSection from '../report/ReportSection.vue'
import type { ViewChange } from '../report/view-change'
import { useProject } from '../state/project'
import type { Run, Status } from '../state/run'
import { useTable } from '../state/table'
import { UiButton, UiDisclosure, UiMenu, UiMessage, withoutOptions, type MenuItem } from '../ui'
import { useGradual } from './gradual'
import RunStatus from './RunStatus.vue'
import SectionOffers from './SectionOffers.vue'

const props = defineProps<{ run: Run; from: AnalysisRequest | CompareRequest; notes?: string }>()
/** The ids of the on-demand sections that are shown. */
const open = defineModel<string[]>('open', { default: () => [] })
const emit = defineEmits<{ change: [change: ViewChange] }>()
const project = useProject()
const table = useTable()
const page = useTemplateRef('page')

const status = computed(() => props.run.state.status)
const sections = computed(() => props.run.state.sections)
const isShown = ({ id, onDemand }: ShownSection): boolean => !onDemand || open.value.includes(id)
const closed = computed(() => sections.value.filter((section) => !isShown(section)))
const shown = computed(() =>
  sections.value.filter(isShown).map((section) => ({ section, work: props.run.unfinished.get(section.id) })),
)
const names = computed(() => table.columns.filter(({ kind }) => kind !== 'label').map(({ name }) => name))
const failure = (work?: Status): string | undefined => (work?.is === 'failed' ? work.message : undefined)
/** Old results that no new ones are about to replace cannot be copied or saved. */
const isAbandoned = computed(() => status.value.is !== 'done' && status.value.is !== 'running')
const isFaultOfData = computed(() => {
  const message = failure(status.value)
  return !!message && table.columns.some(({ fault }) => fault && message.includes(withoutOptions(fault)))
})

const { some: laidOut, complete } = useGradual(() => shown.value)

const { scrollTop } = props.run
onMounted(async () => {
  await until(complete).toBe(true)
  // Figures take their heights once they know their widths.
  await nextTick()
  if (scrollTop > 0) page.value?.scrollTo({ top: scrollTop })
})
const rememberScroll = (): void => props.run.noteScroll(page.value?.scrollTop ?? 0)

async function reveal(id: string): Promise<void> {
  if (closed.value.some((section) => section.id === id)) open.value = [...open.value, id]
  await nextTick()
  const part = page.value!.querySelector<HTMLElement>(`[data-part="${CSS.escape(id)}"]`)!
  part.focus({ preventScroll: true })
  part.scrollIntoView()
}

watchPostEffect(() => {
  if (status.value.is !== 'done' || !complete.value) return
  const sought = props.run.takeSought()
  if (sought) void reveal(sought)
})

function close(id: string): void {
  open.value = open.value.filter((other) => other !== id)
  page.value!.focus({ preventScroll: true })
}

const itemOf = ({ id, title }: ShownSection): MenuItem => ({ label: title, run: () => reveal(id) })
const contents = computed(() => sections.value.filter(isShown).map(itemOf))
const more = computed(() => closed.value.map(itemOf))
</script>

<template>
  <section
    class="results-pane grow"
    data-pane
    aria-label="Results"
    :data-status="status.is"
    :aria-busy="run.busy || !complete"
  >
    <div class="head row">
      <slot name="tools" />
      <h2 v-if="status.is === 'done' || !sections.length" class="grow">Results</h2>
      <RunStatus v-else class="grow" :status @start="run.start()" @stop="run.stop()" />
      <UiMenu v-if="contents.length > 1 && !isAbandoned" :items="contents" align="end">
        <UiButton small variant="quiet">Go to <ChevronDown aria-hidden="true" /></UiButton>
      </UiMenu>
      <UiMenu v-if="more.length && !isAbandoned" :items="more" align="end">
        <UiButton small :icon="Plus">Add to results</UiButton>
      </UiMenu>
    </div>
    <div class="banner" aria-live="polite">
      <UiMessage v-if="failure(status)" tone="error">
        {{ failure(status) }}
        <template v-if="isFaultOfData" #actions>
          <UiButton small @click="project.goTo({ screen: 'data' })">Go to Data</UiButton>
        </template>
      </UiMessage>
      <UiMessage v-else-if="sections.length && (status.is === 'waiting' || status.is === 'stopped')" tone="warning">
        These results are from earlier settings. Press Run to bring them up to date.
      </UiMessage>
    </div>
    <div
      v-if="sections.length"
      ref="page"
      class="page"
      tabindex="0"
      role="group"
      aria-label="Sections of the results"
      @scroll.passive="rememberScroll"
    >
      <div class="sheet" :class="{ stale: status.is !== 'done' }" :inert="isAbandoned">
        <UiDisclosure v-if="notes" class="notes" title="About this analysis" :summary="notes"
          ><p>{{ notes }}</p></UiDisclosure
        >
        <div v-for="{ section, work } in laidOut" :key="section.id" class="part" tabindex="-1" :data-part="section.id">
          <ReportSection
            :class="{ unfinished: section.pending }"
            :section
            :from
            :names
            @change="emit('change', $event)"
          >
            <template v-if="section.onDemand" #actions>
              <RunStatus v-if="work" :status="work" @start="run.start()" @stop="run.stop()" />
              <UiButton small variant="quiet" :icon="X" :label="`Remove ${section.title}`" @click="close(section.id)" />
            </template>
          </ReportSection>
          <UiMessage v-if="failure(work)" tone="error">{{ failure(work) }}</UiMessage>
          <p v-else-if="section.pending && !section.blocks.length" class="muted waiting">{{ section.onDemand }}</p>
        </div>
        <SectionOffers v-if="closed.length && complete" class="part" :sections="closed" @add="reveal" />
      </div>
    </div>
    <RunStatus v-else-if="status.is !== 'done'" large :status @start="run.start()" @stop="run.stop()" />
  </section>
</template>

<style scoped>
.results-pane {
  display: flex;
  flex-direction: column;
  min-width: min(500px, 45vw);
}
.head {
  flex: none;
  height: 40px;
  padding: 0 var(--space-3) 0 var(--space-5);
  border-bottom: 1px solid var(--border);
}
.head > :deep(.tool) {
  margin-inline: -18px -4px;
}
.head h2 {
  color: var(--text-muted);
  font-size: var(--text-small);
}
.banner > * {
  margin: var(--space-3) var(--space-5);
}
.page {
  position: relative;
  flex: 1;
  padding: 0 13px 0 var(--space-5);
  overflow-y: scroll;
  outline-offset: -2px;
}
.sheet {
  max-width: 1000px;
  margin: 0 auto;
  padding-bottom: var(--space-5);
}
.part {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: var(--space-2);
  padding: 18px 0 22px;
  outline: none;
}
.sheet .notes {
  border-top: 0;
  border-bottom: 1px solid var(--border);
}
.notes p {
  overflow-wrap: anywhere;
  white-space: pre-line;
}
.part + .part {
  border-top: 1px solid var(--border);
}
/* The delay spares a flicker where new results come at once. */
.stale,
.unfinished > :deep(:not(:first-child)) {
  opacity: 0.35;
  transition: opacity 100ms 120ms;
}
.waiting {
  min-height: 50vh;
}
</style>
