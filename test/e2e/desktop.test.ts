import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readdirSync, readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, onTestFinished, test, vi } from 'vitest'
import { ROOT } from '../support/folders'
import { button, field, openExample, readTable, waitForResults } from './steps'
import { type App, describeApp, examplePath, inMain } from './support'
import { displayEnvironment, electronPath, sandboxArguments } from './support/programs'

const [SAVE, CANCEL] = [0, 2]

const windowTitle = (app: App) => inMain(app.electron!, ({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].title)

/** Closes the window, and gives the question that is asked. */
const closeAnswering = (app: App, answer: number) =>
  inMain(
    app.electron!,
    ({ BrowserWindow, dialog }, response: number) =>
      new Promise((resolve) => {
        dialog.showMessageBox = async (_, { message }) => (resolve(message), { response })
        BrowserWindow.getAllWindows()[0].close()
      }),
    answer,
  )

describeApp(
  'The desktop app',
  (launch) => {
    test('asks before closing, and opens what it saved by double-click and from the recent files', async () => {
      const app = await launch()
      await openExample(app, 'Hald')
      const table = await readTable(app, 'models')
      const path = await app.catchSave(() => app.menu!('save'))
      await app.page.getByText('Saved Hald').waitFor()
      await field(app, 'Title of the analysis').fill('Changed')
      await field(app, 'Title of the analysis').blur()
      await expect.poll(() => windowTitle(app), { timeout: 30_000 }).toBe('• Hald cement – Marginalia')
      expect(await closeAnswering(app, CANCEL)).toBe('Save the changes to “Hald cement”?')
      expect(readFileSync(path, 'latin1')).not.toContain('Changed')
      await Promise.all([app.page.waitForEvent('close'), closeAnswering(app, SAVE)])
      await app.close()
      expect(readdirSync(join(app.home, 'autosave'))).toEqual([])

      const again = await launch({ home: app.home, file: pathToFileURL(path).href })
      await waitForResults(again)
      expect(await field(again, 'Title of the analysis').inputValue()).toBe('Changed')
      expect(await readTable(again, 'models')).toEqual(table)
      await again.menu!('close')
      await button(again, /^Hald cement\.marginalia/).click()
      await waitForResults(again)
      expect(await windowTitle(again)).toBe('Hald cement – Marginalia')

      const env = { ...process.env, ...(await displayEnvironment()), MARGINALIA_HOME: app.home }
      const second = spawn(electronPath!, [...sandboxArguments, ROOT, examplePath('diabetes.csv')], {
        env,
        stdio: 'ignore',
      })
      onTestFinished(() => void second.kill('SIGKILL'))
      expect(await once(second, 'exit')).toEqual([0, null])
      await again.page.getByText('diabetes.csv').first().waitFor()
      expect([...app.errors, ...again.errors]).toEqual([])
    })

    test('confines its page', async () => {
      const visited = vi.fn((_, response) => response.end())
      const site = createServer(visited).listen(0, '127.0.0.1')
      onTestFinished(() => void site.close())
      await once(site, 'listening')
      const address = `http://127.0.0.1:${site.address().port}/`

      const app = await launch()
      await button(app, 'Open a file…').waitFor()
      const seen = await app.page.evaluate(async (address) => {
        const script = Object.assign(document.createElement('script'), { text: 'window.ran = true' })
        document.head.append(script)
        return {
          node: [typeof require, typeof process],
          bridge: Object.keys(window.marginalia),
          inlineScript: 'ran' in window,
          fetched: await fetch(address, { mode: 'no-cors' }).then(Boolean, () => false),
          opened: window.open(address),
          notifications: await Notification.requestPermission(),
        }
      }, address)
      expect(seen).toEqual({
        node: ['undefined', 'undefined'],
        bridge: ['operations', 'cancel', 'append', 'listen'],
        inlineScript: false,
        fetched: false,
        opened: null,
        notifications: 'denied',
      })
      const held = await inMain(
        app.electron!,
        async ({ BrowserWindow, session }, address: string) => {
          const { webContents } = BrowserWindow.getAllWindows()[0]
          const navigation = new Promise((resolve) => webContents.once('will-navigate', resolve))
          void webContents.executeJavaScript(`location.href = '${address}'`)
          const { sandbox, contextIsolation } = webContents.getLastWebPreferences()
          const spellchecker = session.defaultSession.isSpellCheckerEnabled()
          return { sandbox, contextIsolation, spellchecker, stayed: (await navigation).defaultPrevented }
        },
        address,
      )
      expect(held).toEqual({ sandbox: true, contextIsolation: true, spellchecker: false, stayed: true })
      expect(visited).not.toHaveBeenCalled()
    })
  },
  ['Electron'],
)
