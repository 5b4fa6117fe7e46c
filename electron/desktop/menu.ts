import { app, Menu, type MenuItemConstructorOptions as Item, type WebContents } from 'electron'
import type { Command } from '../api'
import type { Session } from '../host/session'

const MAC = process.platform === 'darwin'
const SEPARATOR: Item = { type: 'separator' }
const CLIPBOARD: Item[] = [{ role: 'cut' }, { role: 'copy' }, { role: 'paste' }, { role: 'selectAll' }]

function recentItems(session: Session): Item[] {
  const { recent } = session
  const files = recent.list().map(({ id, name, folder }) => ({
    // A single ampersand would mark a menu's access key.
    label: `${name} (${folder})`.replaceAll('&', '&&'),
    click: () => session.open(recent.pathOf(id)),
  }))
  return [...files, SEPARATOR, { label: 'Clear Recent Files', enabled: files.length > 0, click: () => recent.clear() }]
}

export function applicationMenu(session: Session): Menu {
  const table = session.project.current?.document.data.table
  const always = (id: Command, label: string, accelerator?: string): Item => ({
    id,
    label,
    accelerator,
    click: () => session.surroundings.notify({ event: 'command', value: id }),
  })
  const command = (...args: Parameters<typeof always>): Item => ({ ...always(...args), enabled: table !== undefined })
  const unlessMac = (...items: Item[]): Item[] => (MAC ? [] : items)

  return Menu.buildFromTemplate([
    ...(MAC ? [{ role: 'appMenu' } as const] : []),
    {
      label: '&File',
      submenu: [
        always('open', 'Open…', 'CmdOrCtrl+O'),
        { id: 'recent', label: 'Open Recent', submenu: recentItems(session) },
        { ...always('reload-source', 'Reload File', 'CmdOrCtrl+R'), enabled: table?.reloadable ?? false },
        SEPARATOR,
        command('save', 'Save', 'CmdOrCtrl+S'),
        command('save-as', 'Save As…', 'CmdOrCtrl+Shift+S'),
        command('export', 'Export Report…', 'CmdOrCtrl+E'),
        SEPARATOR,
        command('close', 'Close Project', 'CmdOrCtrl+W'),
        ...unlessMac({ role: 'quit' }),
      ],
    },
    {
      label: '&Edit',
      submenu: [
        always('undo', 'Undo', 'CmdOrCtrl+Z'),
        always('redo', 'Redo', process.platform === 'win32' ? 'Ctrl+Y' : 'CmdOrCtrl+Shift+Z'),
        SEPARATOR,
        ...CLIPBOARD,
      ],
    },
    {
      label: '&View',
      submenu: [
        command('show-data', 'Data', 'CmdOrCtrl+1'),
        command('show-analyses', 'Analyses', 'CmdOrCtrl+2'),
        command('show-compare', 'Compare', 'CmdOrCtrl+3'),
        SEPARATOR,
        { role: 'resetZoom' },
        { role: 'zoomIn' },
        { role: 'zoomOut' },
        { role: 'togglefullscreen' },
        ...(process.env.MARGINALIA_DEBUG ? [{ role: 'toggleDevTools' } as const] : []),
      ],
    },
    {
      label: '&Analysis',
      submenu: [
        command('new-linear', 'New Linear Regression', 'CmdOrCtrl+L'),
        command('new-gp', 'New Gaussian Process', 'CmdOrCtrl+G'),
        command('new-james-stein', 'New James-Stein Shrinkage'),
        SEPARATOR,
        command('run', 'Run', 'CmdOrCtrl+Enter'),
        command('stop', 'Stop', 'CmdOrCtrl+.'),
      ],
    },
    ...(MAC ? [{ role: 'windowMenu' } as const] : []),
    {
      label: '&Help',
      role: 'help',
      submenu: [
        always('help', 'Marginalia Help', 'F1'),
        ...unlessMac({ label: 'About Marginalia', click: () => app.showAboutPanel() }),
      ],
    },
  ])
}

export function addContextMenu(contents: WebContents): void {
  contents.on('context-menu', (_, { isEditable, selectionText }) => {
    if (isEditable || selectionText) Menu.buildFromTemplate(isEditable ? CLIPBOARD : [{ role: 'copy' }]).popup()
  })
}
