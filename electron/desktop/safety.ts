import { app, protocol, session } from 'electron'
import { APP_FOLDER } from '../host/locations'
import { pageFile } from '../host/pages'

const SCHEME = 'marginalia'
export const APP_URL = `${SCHEME}://app/`

/** Call it before the app is ready. */
export function registerAppScheme(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, codeCache: true } },
  ])
}

/** Pages can load the app's own files, and do nothing else: no network, navigation, new window or permission. */
export function confinePages(): void {
  protocol.handle(SCHEME, async ({ url }) => {
    const file = url.startsWith(APP_URL) && (await pageFile(APP_FOLDER, new URL(url).pathname.slice(1)))
    return file ? new Response(file.body, { headers: file.headers }) : new Response(null, { status: 404 })
  })
  const { defaultSession } = session
  defaultSession.setPermissionRequestHandler((_contents, _permission, answer) => answer(false))
  defaultSession.setPermissionCheckHandler(() => false)
  defaultSession.webRequest.onBeforeRequest({ urls: ['*://*/*', 'ws://*/*', 'wss://*/*'] }, (_, answer) =>
    answer({ cancel: true }),
  )
  // The spellchecker downloads a dictionary for each of its languages.
  defaultSession.setSpellCheckerEnabled(false)
  defaultSession.setSpellCheckerLanguages([])
  app.on('web-contents-created', (_, contents) => {
    contents.setWindowOpenHandler(() => ({ action: 'deny' }))
    contents.on('will-attach-webview', (event) => event.preventDefault())
    contents.on('will-navigate', (event) => event.url !== APP_URL && event.preventDefault())
  })
}
