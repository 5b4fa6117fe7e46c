<script setup lang="ts">
import { useId } from 'vue'
import { UiCheckbox } from '../ui'

export interface ChapterOutline {
  id: string
  title: string
  sections: { id: string; title: string }[]
}

defineProps<{ chapters: ChapterOutline[] }>()
const omitted = defineModel<Map<string, string[] | true>>({ required: true })
const labelId = useId()

function omittedSections({ id, sections }: ChapterOutline): string[] {
  const omit = omitted.value.get(id) ?? []
  return sections.map((section) => section.id).filter((section) => omit === true || omit.includes(section))
}

function setOmitted({ id }: ChapterOutline, omit: string[] | true): void {
  omitted.value = new Map(omitted.value).set(id, omit)
}

function includeSection(chapter: ChapterOutline, id: string, included: boolean): void {
  const omit = [...omittedSections(chapter).filter((other) => other !== id), ...(included ? [] : [id])]
  setOmitted(chapter, omit.length === chapter.sections.length || omit)
}

const isWhole = (chapter: ChapterOutline): boolean =>
  omitted.value.get(chapter.id) !== true && omittedSections(chapter).length === 0
</script>

<template>
  <div class="export-contents" role="group" :aria-labelledby="labelId">
    <p :id="labelId" class="label">Analyses and sections</p>
    <div class="list">
      <div v-for="chapter in chapters" :key="chapter.id" role="group" :aria-label="chapter.title">
        <UiCheckbox
          class="chapter"
          :label="chapter.title"
          :model-value="isWhole(chapter)"
          :indeterminate="omitted.get(chapter.id) !== true && !isWhole(chapter)"
          @update:model-value="setOmitted(chapter, $event ? [] : true)"
        />
        <UiCheckbox
          v-for="section in chapter.sections"
          :key="section.id"
          class="section"
          :label="section.title"
          :model-value="!omittedSections(chapter).includes(section.id)"
          @update:model-value="includeSection(chapter, section.id, $event)"
        />
      </div>
    </div>
    <p class="hint">A check is listed once you have opened it in the results.</p>
  </div>
</template>

<style scoped>
.export-contents {
  display: flex;
  flex-direction: column;
  gap: var(--space-1);
}
.label {
  font-weight: 500;
}
.list {
  flex: 1 1 0;
  padding: var(--space-1) var(--space-3) var(--space-2);
  overflow-y: auto;
  overflow-wrap: anywhere;
  border: 1px solid var(--border-strong);
  border-radius: var(--radius);
}
.chapter {
  margin-top: var(--space-2);
  font-weight: 600;
}
.section {
  margin: var(--space-1) 0 0 22px;
}
</style>
