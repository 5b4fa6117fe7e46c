import { type BrowserWindow, dialog } from 'electron'
import { plainMessage } from '../../core/errors'
import { saveProject } from '../host/operations/project'
import type { Session } from '../host/session'

const [SAVE, DISCARD, CANCEL] = [0, 1, 2]

async function mayClose(window: BrowserWindow, session: Session): Promise<boolean> {
  const { response } = await dialog.showMessageBox(window, {
    type: 'warning',
    message: `Save the changes to “${session.project.status.name}”?`,
    detail: 'They will be lost if you do not.',
    buttons: ['Save', 'Don’t Save', 'Cancel'],
    defaultId: SAVE,
    cancelId: CANCEL,
    noLink: true,
  })
  if (response === DISCARD) await session.project.close()
  if (response !== SAVE) return response === DISCARD
  try {
    return (await saveProject(session)) !== null
  } catch (error) {
    await dialog.showMessageBox(window, {
      type: 'error',
      message: 'The project was not saved.',
      detail: plainMessage(error),
    })
    return false
  }
}

/** Asks about unsaved work, and lets the session finish its writing, before the window goes. */
export function askBeforeClosing(window: BrowserWindow, session: Session): void {
  let asking = false
  window.on('close', async (event) => {
    event.preventDefault()
    if (asking) return
    asking = true
    if (!session.project.status.unsaved || (await mayClose(window, session))) {
      await session.end()
      window.destroy()
    }
    asking = false
  })
}
