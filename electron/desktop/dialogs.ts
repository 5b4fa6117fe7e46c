import { existsSync } from 'node:fs'
import { dirname, extname, resolve } from 'node:path'
import { app, type BrowserWindow, dialog, nativeTheme, type OpenDialogOptions } from 'electron'
import { DATA_EXTENSIONS, PROJECT_EXTENSION } from '../../core/file-types'
import type { Desktop } from '../host/session'

const DATA_FILTERS = [
  { name: 'Spreadsheets and text tables', extensions: DATA_EXTENSIONS },
  { name: 'All files', extensions: ['*'] },
]
const ANY_FILTERS = [
  { name: 'Projects and data', extensions: [PROJECT_EXTENSION, ...DATA_EXTENSIONS] },
  ...DATA_FILTERS,
]

export function nativeDialogs(window: BrowserWindow): Desktop {
  let lastFolder: string | undefined
  const folder = (): string => lastFolder ?? app.getPath('documents')

  async function chooseExisting(options: OpenDialogOptions): Promise<string | undefined> {
    const { canceled, filePaths } = await dialog.showOpenDialog(window, { defaultPath: folder(), ...options })
    if (canceled) return undefined
    lastFolder = dirname(filePaths[0])
    return filePaths[0]
  }

  return {
    chooseFile: (accept, title) =>
      chooseExisting({
        title,
        message: title,
        properties: ['openFile'],
        filters: accept === 'any' ? ANY_FILTERS : DATA_FILTERS,
      }),
    chooseFolder: () =>
      chooseExisting({
        title: 'Where shall the folder of tables go?',
        properties: ['openDirectory', 'createDirectory'],
      }),
    async chooseDestination(suggestion) {
      const extension = extname(suggestion)
      const filters = [{ name: `${extension.slice(1)} files`, extensions: [extension.slice(1)] }]
      for (let defaultPath = resolve(folder(), suggestion); ;) {
        const { canceled, filePath } = await dialog.showSaveDialog(window, {
          defaultPath,
          filters,
          properties: ['createDirectory', 'showOverwriteConfirmation'],
        })
        if (canceled) return undefined
        lastFolder = dirname(filePath)
        if (extname(filePath).toLowerCase() === extension) return filePath
        // Linux's dialog adds no extension, so it has not asked about replacing the file that has one.
        defaultPath = filePath + extension
        if (!existsSync(defaultPath)) return defaultPath
      }
    },
    setTheme: (theme) => void (nativeTheme.themeSource = theme === 'auto' ? 'system' : theme),
  }
}
