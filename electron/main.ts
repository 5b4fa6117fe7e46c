import { mkdirSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { app, type BrowserWindow, Menu } from 'electron'
import { version } from '../package.json'
import { CHANNELS } from './desktop/channels'
import { askBeforeClosing } from './desktop/closing'
import { nativeDialogs } from './desktop/dialogs'
import { listenToWindow } from './desktop/ipc'
import { addContextMenu, applicationMenu } from './desktop/menu'
import { confinePages, registerAppScheme } from './desktop/safety'
import { createWindow, showStatus } from './desktop/window'
import { settingsFolder } from './host/files/settings'
import type { jobs } from './host/jobs'
import { APP_FOLDER, WORKER_FILE } from './host/locations'
import { Session } from './host/session'
import { Pool } from './host/threads/pool'

/** Unless the app is packaged, the first argument that is no switch is the app's own folder. */
function fileArgument(): string | undefined {
  const name = process.argv.slice(1).findLast((argument) => !argument.startsWith('-'))
  // A Linux desktop may name a double-clicked file by its URL.
  const file = name && (name.startsWith('file://') ? fileURLToPath(name) : resolve(name))
  return process.defaultApp && file === APP_FOLDER ? undefined : file
}

function startSession(window: BrowserWindow): Session {
  /** All that the menu shows of the project. Undefined if there is none. */
  let reloadable: boolean | undefined
  const showMenu = (): void => Menu.setApplicationMenu(applicationMenu(session))
  const session: Session = new Session({
    pool: new Pool<typeof jobs>(WORKER_FILE),
    appFolder: APP_FOLDER,
    settingsFolder: settingsFolder(),
    desktop: nativeDialogs(window),
    notify: (notice) => void (window.isDestroyed() || window.webContents.send(CHANNELS.notice, notice)),
    statusChanged(status) {
      if (window.isDestroyed()) return
      showStatus(window, status)
      const before = reloadable
      reloadable = session.project.current?.document.data.table.reloadable
      if (reloadable !== before) showMenu()
    },
  })
  session.recent.onChange = showMenu
  showMenu()
  listenToWindow(session)
  askBeforeClosing(window, session)
  addContextMenu(window.webContents)
  window.webContents.on('did-navigate', () => session.windowGone())
  return session
}

function start(file: string | undefined): void {
  const ready = app.whenReady().then(() => {
    confinePages()
    const window = createWindow(settingsFolder())
    return { window, session: startSession(window) }
  })
  async function show(path?: string): Promise<void> {
    const { window, session } = await ready
    if (path) session.open(path)
    if (window.isMinimized()) window.restore()
    window.focus()
  }
  void show(file)
  app.on('second-instance', (_event, _argv, _folder, data) => show((data as { file?: string }).file))
  app.on('open-file', (event, path) => {
    event.preventDefault()
    void show(path)
  })
}

const profile = join(settingsFolder(), 'electron')
mkdirSync(profile, { recursive: true })
app.setPath('userData', profile)
app.setAboutPanelOptions({ applicationName: 'Marginalia', applicationVersion: version, copyright: 'MIT licence' })
Menu.setApplicationMenu(null)
registerAppScheme()
if (app.requestSingleInstanceLock({ file: fileArgument() })) start(fileArgument())
else app.quit()
