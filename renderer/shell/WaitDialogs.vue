<script setup lang="ts">
import { describeProgress } from '../analysis/durations'
import { useDialogs } from '../state/dialogs'
import { useProject } from '../state/project'
import { UiButton, UiDialog, UiProgress } from '../ui'

const dialogs = useDialogs()
const project = useProject()
</script>

<template>
  <UiDialog
    v-if="dialogs.answerSave"
    :title="`Save the changes to “${project.name}”?`"
    description="They are saved as a project, and lost otherwise. Your data file is never changed."
    @close="dialogs.answerSave('cancel')"
  >
    <template #footer>
      <UiButton variant="primary" class="last" @click="dialogs.answerSave('save')">Save</UiButton>
      <UiButton variant="danger" @click="dialogs.answerSave('discard')">Don’t save</UiButton>
      <UiButton @click="dialogs.answerSave('cancel')">Cancel</UiButton>
    </template>
  </UiDialog>
  <UiDialog v-if="dialogs.task" :title="dialogs.task.title" @close="dialogs.task.cancel()">
    <UiProgress :label="dialogs.task.title" :fraction="dialogs.task.progress?.fraction" />
    <p class="muted figures">{{ describeProgress(dialogs.task.progress) }}</p>
    <template #footer><UiButton @click="dialogs.task.cancel()">Stop</UiButton></template>
  </UiDialog>
</template>

<style scoped>
/* First in the page, so that it takes the focus. */
.last {
  order: 1;
}
</style>
