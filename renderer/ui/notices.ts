import { shallowRef } from 'vue'
import { Cancelled } from '../../core/errors'

export interface Notice {
  text: string
  tone: 'info' | 'warning' | 'error'
}

const INFO_MS = 4000

export const notices = shallowRef<Notice[]>([])

export function dismiss(notice: Notice): void {
  notices.value = notices.value.filter((other) => other !== notice)
}

/** Shows a line in the window's corner. Warnings and errors stay until they are dismissed. */
export function notify(text: string, tone: Notice['tone'] = 'info'): void {
  const notice = { text, tone }
  notices.value = [...notices.value.filter((other) => other.text !== text).slice(-2), notice]
  if (tone === 'info') setTimeout(() => dismiss(notice), INFO_MS)
}

/** A message without the names of the options that a user of the command line needs. Here, buttons stand for them. */
export const withoutOptions = (message: string): string => message.replace(/ \(import option [^)]*\)/g, '')

export const messageOf = (error: unknown): string =>
  withoutOptions(error instanceof Error ? error.message : String(error))

/** Reports an error, unless it only says that the work was stopped. */
export function notifyFailure(error: unknown): void {
  if (!(error instanceof Cancelled)) notify(messageOf(error), 'error')
}
