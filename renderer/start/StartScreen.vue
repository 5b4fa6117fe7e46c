<script setup lang="ts">
import { FileChartColumn, FileSpreadsheet, FolderOpen } from '@lucide/vue'
import { computedAsync, useEventListener } from '@vueuse/core'
import { host } from '../host'
import { isDialogOpen, useCommands } from '../state/commands'
import { useFiles } from '../state/files'
import { notifyFailure, UiButton } from '../ui'

const files = useFiles()
const { action } = useCommands()
const { examples, version, platform } = files.startup!
const recent = computedAsync(() => host.recentFiles(), [], { onError: notifyFailure })

useEventListener('paste', ({ clipboardData }: ClipboardEvent) => {
  if (!clipboardData || isDialogOpen()) return
  // A spreadsheet copies a picture of its cells too, and a file manager the file's name.
  const cells = clipboardData.getData('text/plain')
  const [file] = clipboardData.files
  if (file && !file.type.startsWith('image/')) void files.openDropped(file)
  else if (cells.trim()) void files.openPasted(cells)
})
</script>

<template>
  <div class="start">
    <div class="page">
      <div class="side">
        <div>
          <h1>Find out which predictors matter</h1>
          <p class="muted lede">Bayesian regression, from a spreadsheet to a report that is ready to send.</p>
        </div>
        <section class="open stack" aria-label="Open">
          <UiButton variant="primary" :icon="FolderOpen" @click="action('open').run">Open a file…</UiButton>
          <p>
            or drop one here, or paste cells with <kbd>{{ platform === 'darwin' ? '⌘V' : 'Ctrl+V' }}</kbd>
          </p>
          <p class="hint">CSV, text, Excel, OpenDocument or a Marginalia project</p>
        </section>
        <section v-if="recent.length" aria-labelledby="recent-title">
          <h2 id="recent-title">Recent</h2>
          <button
            v-for="file in recent.slice(0, 6)"
            :key="file.id"
            type="button"
            class="recent row"
            @click="files.openRecent(file.id)"
          >
            <component :is="file.kind === 'project' ? FileChartColumn : FileSpreadsheet" aria-hidden="true" />
            <span class="truncate">{{ file.name }}</span>
            <span class="hint grow truncate">{{ file.folder }}</span>
          </button>
        </section>
        <p class="hint">Version {{ version }}. Your data stays on this computer.</p>
      </div>
      <section aria-labelledby="examples-title">
        <h2 id="examples-title">Or start from a finished example</h2>
        <div class="examples">
          <button
            v-for="example in examples"
            :key="example.id"
            type="button"
            class="example"
            @click="files.openExample(example)"
          >
            <strong>{{ example.title }}</strong>
            <span class="grow">{{ example.description }}</span>
            <span class="hint">{{ example.shape }}</span>
          </button>
        </div>
      </section>
    </div>
  </div>
</template>

<style scoped>
.start {
  display: grid;
  padding: var(--space-5) 40px;
  overflow-y: auto;
}
.page {
  display: grid;
  grid-template-columns: minmax(0, 2fr) minmax(0, 3fr);
  gap: 56px;
  width: 100%;
  max-width: 1080px;
  margin: auto;
}
.side {
  display: flex;
  flex-direction: column;
  gap: 20px;
}
h1 {
  font-size: 24px;
  letter-spacing: -0.02em;
  line-height: 1.25;
}
.lede {
  margin-top: var(--space-2);
  font-size: 14px;
}
h2 {
  margin-bottom: var(--space-2);
  color: var(--text-muted);
  font-size: var(--text-body);
}
.open {
  --control-height: 34px;
  flex: 1;
  align-items: center;
  justify-content: center;
  gap: var(--space-2);
  padding: var(--space-5);
  border: 1px dashed var(--border-strong);
  border-radius: var(--radius-large);
  background: var(--surface-panel);
  text-align: center;
}
kbd {
  padding: 1px 5px;
  border: 1px solid var(--border-strong);
  border-radius: 4px;
  font: inherit;
  font-size: var(--text-small);
}
.recent {
  width: calc(100% + 2 * var(--space-2));
  height: var(--control-height);
  margin-left: calc(-1 * var(--space-2));
  padding: 0 var(--space-2);
  border-radius: var(--radius);
}
.recent svg {
  color: var(--text-muted);
}
.recent:hover {
  background: var(--surface-hover);
}
.examples {
  display: grid;
  grid-template-columns: repeat(2, minmax(0, 1fr));
  gap: 10px;
}
.example {
  display: flex;
  flex-direction: column;
  gap: var(--space-1);
  padding: var(--space-3) 14px;
  border: 1px solid var(--border);
  border-radius: var(--radius-large);
}
.example strong {
  font-size: 14px;
  font-weight: 600;
}
.example:hover {
  border-color: var(--accent);
  background: var(--accent-soft);
}
</style>
