<script setup lang="ts">
import { useId } from 'vue'
import { UiCheckbox } from '../ui'
import { type ChapterOutline, omissionOf, type Omissions } from './export-contents'

defineProps<{ chapters: ChapterOutline[] }>()
const omitted = defineModel<Omissions>({ required: true })
const labelId = useId()

const isLeftOut = (chapter: ChapterOutline): boolean => omissionOf(omitted.value, chapter) === true

function omittedSections(chapter: ChapterOutline): string[] {
  const omit = omissionOf(omitted.value, chapter)
  return chapter.sections.map((section) => section.id).filter((section) => omit === true || omit.includes(section))
}

function setOmitted({ id }: ChapterOutline, omit: string[] | true): void {
  omitted.value = new Map(omitted.value).set(id, omit)
}

function includeSection(chapter: ChapterOutline, id: string, included: boolean): void {
  const omit = [...omittedSections(chapter).filter((other) => other !== id), ...(included ? [] : [id])]
  setOmitted(chapter, omit.length === chapter.sections.length || omit)
}

const isWhole = (chapter: ChapterOutline): boolean => !isLeftOut(chapter) && omittedSections(chapter).length === 0
</script>

<template>
  <div class="export-contents" role="group" :aria-labelledby="labelId">
    <p :id="labelId" class="label">Analyses and sections</p>
    <div class="list">
      <div v-for="chapter in chapters" :key="chapter.id" role="group" :aria-label="chapter.title">
        <UiCheckbox
          class="chapter"
          :label="chapter.title"
          :help="chapter.caution"
          :model-value="isWhole(chapter)"
          :indeterminate="!isLeftOut(chapter) && !isWhole(chapter)"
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
    <p class="hint">A check is listed once you have added it to the results.</p>
  </div>
</template>

<style scoped>
.export-contents {
  display: flex;
  flex-direction: column;
  gap: var(--space-1);
}
.label {
  font-size: var(--text-small);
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
}
.chapter :deep(label) {
  font-weight: 600;
}
.section {
  margin-left: 22px;
}
</style>
