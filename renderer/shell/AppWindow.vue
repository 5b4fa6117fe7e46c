<script setup lang="ts">
import { useEventListener } from '@vueuse/core'
import { defineAsyncComponent, ref, watchEffect } from 'vue'
import AnalysisScreen from '../analysis/AnalysisScreen.vue'
import CompareScreen from '../compare/CompareScreen.vue'
import DataScreen from '../data/DataScreen.vue'
import ImportScreen from '../data/ImportScreen.vue'
import { host } from '../host'
import StartScreen from '../start/StartScreen.vue'
import { useCommands } from '../state/commands'
import { useDialogs } from '../state/dialogs'
import { useFiles } from '../state/files'
import { useProject } from '../state/project'
import { useTable } from '../state/table'
import { messageOf, notify, notifyFailure, UiMessage } from '../ui'
import { themeChoice } from '../ui/theme'
import FileDrop from './FileDrop.vue'
import NoticeList from './NoticeList.vue'
import { cyclePanes } from './panes'
import ReportExport from './ReportExport.vue'
import TopBar from './TopBar.vue'
import WaitDialogs from './WaitDialogs.vue'

const HelpDialog = defineAsyncComponent(() => import('../help/HelpDialog.vue'))

const project = useProject()
const table = useTable()
const files = useFiles()
const dialogs = useDialogs()
const commands = useCommands()
const startFailure = ref<string>()

host.on('command', commands.perform)
host.on('open', files.open)
host.on('problem', (problem) => notify(problem, 'error'))
useEventListener('keydown', (event) => files.startup?.desktop || commands.onKeydown(event))
useEventListener('keydown', cyclePanes)
watchEffect(() => host.setTheme({ theme: themeChoice.value }).catch(notifyFailure))
files.start().catch((error) => (startFailure.value = messageOf(error)))
</script>

<template>
  <div v-if="files.startup" class="window">
    <TopBar />
    <main :key="project.opening">
      <ImportScreen
        v-if="files.importing"
        :key="files.importing.file.id"
        :file="files.importing.file"
        :first="files.importing.first"
        @accept="files.acceptImport"
        @cancel="files.importing = undefined"
      />
      <StartScreen v-else-if="!project.document" />
      <template v-else-if="table.prepared">
        <h1 class="visually-hidden">{{ project.name }}</h1>
        <DataScreen v-if="project.place.screen === 'data'" />
        <CompareScreen v-else-if="project.place.screen === 'compare'" />
        <AnalysisScreen v-else />
      </template>
    </main>
    <ReportExport v-if="project.document" :key="project.opening" />
    <HelpDialog v-if="dialogs.helpPage" v-model:page="dialogs.helpPage" @close="dialogs.helpPage = undefined" />
    <WaitDialogs />
    <FileDrop />
  </div>
  <UiMessage v-else-if="startFailure" tone="error">{{ startFailure }}</UiMessage>
  <NoticeList />
</template>

<style scoped>
.window {
  display: grid;
  grid-template: 44px minmax(0, 1fr) / minmax(0, 1fr);
  height: 100%;
}
main {
  position: relative;
  display: grid;
  grid-template: minmax(0, 1fr) / minmax(0, 1fr);
}
</style>
