import { join } from 'node:path'
import { BrowserWindow, nativeTheme, type Rectangle, screen } from 'electron'
import { z } from 'zod'
import { Setting } from '../host/files/settings'
import { APP_FOLDER, PRELOAD_FILE } from '../host/locations'
import type { ProjectStatus } from '../host/project/project'
import { requestSchemas } from '../host/requests'
import { OPERATIONS_ARGUMENT } from './channels'
import { APP_URL } from './safety'

const FIRST_SIZE = { width: 1440, height: 900 }
/** A page that dies again this soon after a reload is left alone. */
const RELOAD_PAUSE_MS = 3000

const windowState = z.object({
  bounds: z.object({ x: z.int(), y: z.int(), width: z.int(), height: z.int() }).optional(),
  maximised: z.boolean(),
})

/** The remembered place, moved onto the nearest screen in case its own is gone. */
function placeOnScreen(bounds?: Rectangle): Partial<Rectangle> {
  const area = (bounds ? screen.getDisplayMatching(bounds) : screen.getPrimaryDisplay()).workArea
  const width = Math.min((bounds ?? FIRST_SIZE).width, area.width)
  const height = Math.min((bounds ?? FIRST_SIZE).height, area.height)
  if (!bounds) return { width, height }
  const x = Math.min(Math.max(bounds.x, area.x), area.x + area.width - width)
  const y = Math.min(Math.max(bounds.y, area.y), area.y + area.height - height)
  return { x, y, width, height }
}

export function createWindow(settingsFolder: string): BrowserWindow {
  const state = new Setting(join(settingsFolder, 'window.json'), windowState, { maximised: false })
  const window = new BrowserWindow({
    ...placeOnScreen(state.value.bounds),
    minWidth: 960,
    minHeight: 600,
    title: 'Marginalia',
    icon: join(APP_FOLDER, 'dist/icon.png'),
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#16181d' : '#ffffff',
    webPreferences: {
      preload: PRELOAD_FILE,
      additionalArguments: [OPERATIONS_ARGUMENT + Object.keys(requestSchemas).join()],
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
    },
  })
  if (state.value.maximised) window.maximize()
  window.on('close', () => state.set({ bounds: window.getNormalBounds(), maximised: window.isMaximized() }))
  window.on('page-title-updated', (event) => event.preventDefault())

  let lastCrash = -Infinity
  window.webContents.on('render-process-gone', () => {
    if (performance.now() - lastCrash > RELOAD_PAUSE_MS && !window.isDestroyed()) window.reload()
    lastCrash = performance.now()
  })
  void window.loadURL(APP_URL)
  return window
}

export function showStatus(window: BrowserWindow, { name, path, unsaved }: ProjectStatus): void {
  const mark = unsaved && process.platform !== 'darwin' ? '• ' : ''
  window.setTitle(name === undefined ? 'Marginalia' : `${mark}${name} – Marginalia`)
  window.setDocumentEdited(unsaved)
  window.setRepresentedFilename(path ?? '')
}
