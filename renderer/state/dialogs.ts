import { defineStore } from 'pinia'
import { ref, shallowRef } from 'vue'
import type { CallOptions, Progress } from '../../electron/api'
import { notifyFailure } from '../ui'

/** Quicker work shows no dialog. */
const PATIENCE_MS = 300

type SaveAnswer = 'save' | 'discard' | 'cancel'

interface Task {
  title: string
  progress?: Progress
  cancel(): void
}

/** The dialogs that any part of the window may raise. */
export const useDialogs = defineStore('dialogs', () => {
  const helpPage = ref<string>()
  const exporting = ref(false)
  const answerSave = shallowRef<(answer: SaveAnswer) => void>()
  const task = shallowRef<Task>()

  async function askToSave(): Promise<SaveAnswer> {
    answerSave.value?.('cancel')
    let mine: typeof answerSave.value
    const answer = await new Promise<SaveAnswer>((resolve) => (answerSave.value = mine = resolve))
    if (answerSave.value === mine) answerSave.value = undefined
    return answer
  }

  /**
   * Does `work` behind a progress dialog, and gives undefined if it failed or was cancelled. Work that `asksFirst`
   * opens a file dialog, so the wait shows only once it reports progress.
   */
  async function waitFor<Result>(
    title: string,
    work: (options: CallOptions) => Promise<Result>,
    { asksFirst = false } = {},
  ): Promise<Result | undefined> {
    const controller = new AbortController()
    const cancel = (): void => controller.abort()
    let progress: Progress | undefined
    const show = (): void => void (task.value = { title, progress, cancel })
    let timer = asksFirst ? undefined : setTimeout(show, PATIENCE_MS)
    function onProgress(latest: Progress): void {
      progress = latest
      timer ??= setTimeout(show, PATIENCE_MS)
      if (task.value?.cancel === cancel) show()
    }
    try {
      return await work({ signal: controller.signal, onProgress })
    } catch (error) {
      notifyFailure(error)
      return undefined
    } finally {
      clearTimeout(timer)
      if (task.value?.cancel === cancel) task.value = undefined
    }
  }

  return { helpPage, exporting, answerSave, task, askToSave, waitFor }
})
