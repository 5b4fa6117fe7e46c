<script setup lang="ts">
import { ChevronDown, CircleHelp, Redo2, Share, SunMoon, Undo2 } from '@lucide/vue'
import { computed } from 'vue'
import type { Command } from '../../electron/api'
import logo from '../logo.svg'
import { useCommands } from '../state/commands'
import { useFiles } from '../state/files'
import { useProject } from '../state/project'
import { UiButton, UiMenu, type MenuItem } from '../ui'
import { themeChoice } from '../ui/theme'

const SCREENS = ['data', 'analyses', 'compare'] as const
const THEMES = { auto: 'As the system', light: 'Light', dark: 'Dark' } as const

const project = useProject()
const files = useFiles()
const { action } = useCommands()

const inProject = computed(() => project.document && !files.importing)
const projectMenu = computed((): MenuItem[] => [
  action('open'),
  ...(files.startup!.desktop ? [action('reload-source')] : []),
  'separator',
  action('save'),
  ...(files.startup!.desktop ? [action('save-as')] : []),
  action('export'),
  'separator',
  action('close'),
])
const themeMenu = computed(() =>
  Object.entries(THEMES).map(([theme, label]) => ({
    label,
    checked: theme === themeChoice.value,
    run: () => (themeChoice.value = theme as keyof typeof THEMES),
  })),
)

function button(command: Command): object {
  const { label, shortcut, disabled, run } = action(command)
  return { disabled, title: shortcut ? `${label} (${shortcut})` : label, onClick: run }
}
</script>

<template>
  <header class="top-bar" data-pane>
    <div class="row">
      <img :src="logo" alt="" width="22" height="22" />
      <UiMenu v-if="inProject" :items="projectMenu">
        <UiButton variant="quiet" class="project" :aria-label="`Project: ${project.name}`">
          <span class="truncate">{{ project.name }}</span>
          <ChevronDown aria-hidden="true" />
        </UiButton>
      </UiMenu>
      <strong v-else>Marginalia</strong>
      <span v-if="inProject && project.unsaved" class="hint">Edited</span>
    </div>
    <nav v-if="inProject" aria-label="Screens">
      <button
        v-for="screen in SCREENS"
        :key="screen"
        type="button"
        :aria-current="project.place.screen === screen ? 'page' : undefined"
        v-bind="button(`show-${screen}`)"
      >
        {{ action(`show-${screen}`).label }}
      </button>
    </nav>
    <div class="row end">
      <template v-if="inProject">
        <UiButton variant="quiet" :icon="Undo2" label="Undo" v-bind="button('undo')" />
        <UiButton variant="quiet" :icon="Redo2" label="Redo" v-bind="button('redo')" />
      </template>
      <UiMenu :items="themeMenu" align="end"><UiButton variant="quiet" :icon="SunMoon" label="Appearance" /></UiMenu>
      <UiButton variant="quiet" :icon="CircleHelp" label="Help" v-bind="button('help')" />
      <template v-if="inProject">
        <UiButton v-bind="button('save')">Save</UiButton>
        <UiButton variant="primary" :icon="Share" v-bind="button('export')">Export report</UiButton>
      </template>
    </div>
  </header>
</template>

<style scoped>
.top-bar {
  display: grid;
  grid-template-columns: minmax(0, 1fr) auto minmax(max-content, 1fr);
  gap: var(--space-4);
  padding: 0 var(--space-3);
  border-bottom: 1px solid var(--border);
  background: var(--surface-panel);
}
strong,
.row .project {
  font-weight: 600;
}
.row .project {
  flex: 0 1 auto;
  min-width: 0;
  margin: 0 -4px;
  padding: 0 6px;
}
nav {
  display: flex;
}
nav button {
  margin-bottom: -1px;
  padding: 2px var(--space-4) 0;
  border-bottom: 2px solid transparent;
  color: var(--text-muted);
  font-weight: 500;
  outline-offset: -4px;
}
nav button:hover,
nav button[aria-current] {
  color: var(--text);
}
nav button[aria-current] {
  border-color: var(--accent);
}
.end {
  grid-column: 3;
  justify-content: flex-end;
  gap: 6px;
}
</style>
