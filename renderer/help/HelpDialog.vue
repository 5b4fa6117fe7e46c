<script setup lang="ts">
import { computed, nextTick, ref, useTemplateRef, type VNodeChild } from 'vue'
import { UiDialog } from '../ui'
import { textMatcher } from '../ui/text-matcher'
import { drawMarkdown } from './markdown'
import { pages } from './pages'

const pageId = defineModel<string>('page', { required: true })
defineEmits<{ close: [] }>()

const query = ref('')
const found = computed(() => pages.filter((page) => textMatcher(query.value)(page.markdown)))
const page = computed(() => pages.find(({ id }) => id === pageId.value) ?? pages[0])
const article = useTemplateRef('article')

async function follow(id: string, anchor?: string): Promise<void> {
  pageId.value = id || pageId.value
  await nextTick()
  const heading = anchor && article.value!.querySelector(`[data-anchor="${CSS.escape(anchor)}"]`)
  if (heading) heading.scrollIntoView()
  else article.value!.scrollTop = 0
}

const PageText = (): VNodeChild => drawMarkdown(page.value.markdown, follow)
</script>

<template>
  <UiDialog title="Help" size="large" @close="$emit('close')">
    <div class="help">
      <nav aria-label="Pages of the manual">
        <input v-model="query" class="input" type="search" aria-label="Search the manual" placeholder="Search" />
        <button
          v-for="{ id, title } in found"
          :key="id"
          type="button"
          :aria-current="id === page.id ? 'page' : undefined"
          @click="follow(id)"
        >
          {{ title }}
        </button>
        <p v-if="!found.length" class="hint">No page has those words.</p>
      </nav>
      <article ref="article" class="manual" tabindex="0" :aria-label="page.title"><PageText /></article>
    </div>
  </UiDialog>
</template>

<style scoped>
.help {
  display: grid;
  flex: 1;
  grid-template: minmax(0, 1fr) / 220px minmax(0, 1fr);
  gap: var(--space-5);
  min-height: 0;
}
nav {
  overflow-y: auto;
}
nav input {
  margin-bottom: var(--space-2);
}
nav button {
  width: 100%;
  padding: 5px var(--space-2);
  border-radius: var(--radius);
}
nav button:hover {
  background: var(--surface-hover);
}
nav button[aria-current] {
  background: var(--accent-soft);
  font-weight: 500;
}
</style>

<style>
.manual {
  padding-right: var(--space-5);
  overflow-y: auto;
  font-size: 14px;
  line-height: 1.6;
}
.manual h1 {
  font-size: 22px;
}
.manual h2 {
  margin-top: 28px;
  font-size: 17px;
}
.manual h3 {
  margin-top: 20px;
}
.manual :is(p, ul, ol, pre, table) {
  margin: 10px 0;
}
.manual img {
  max-width: 100%;
  border: 1px solid var(--border);
  border-radius: var(--radius);
}
.manual :is(code, pre) {
  border-radius: 4px;
  background: var(--surface-sunken);
  font: 12.5px / 1.6 var(--font-mono);
  overflow-wrap: break-word;
}
.manual :not(pre) > code {
  padding: 1px 4px;
}
.manual pre {
  padding: 10px var(--space-3);
  white-space: pre-wrap;
}
.manual table {
  border-collapse: collapse;
  font-size: var(--text-body);
}
.manual :is(th, td) {
  padding: 5px var(--space-4) 5px 0;
  border-bottom: 1px solid var(--border);
  text-align: left;
  vertical-align: top;
}
</style>
