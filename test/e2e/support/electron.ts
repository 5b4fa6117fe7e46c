import { once } from 'node:events'
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { _electron, type ElectronApplication } from 'playwright-core'
import { vi } from 'vitest'
import { ROOT, scratchFolder } from '../../support/folders'
import { type Driver, type LaunchOptions, VIEWPORT } from './app'
import { displayEnvironment, electronPath, sandboxArguments } from './programs'

/** Runs `action` in the main process. It is sent as text, so it can use nothing but its arguments. */
export const inMain = <Value>(
  app: ElectronApplication,
  action: (electron: typeof import('electron'), argument: never) => Value,
  argument?: unknown,
) =>
  app.evaluate((_, [source, value]) => (0, eval)(source)(process.mainModule!.require('electron'), value) as Value, [
    String(action),
    argument,
  ] as const)

export async function launchInElectron(options: LaunchOptions, watch: (page: Driver['page']) => void) {
  const { file, home, executable } = options
  const electron = await _electron.launch({
    executablePath: executable ?? electronPath,
    args: [...sandboxArguments, '--disable-gpu', ...(executable ? [] : [ROOT]), ...(file ? [file] : [])],
    env: { ...process.env, ...(await displayEnvironment()), MARGINALIA_HOME: home! } as Record<string, string>,
  })
  const page = await electron.firstWindow()
  watch(page)
  await inMain(
    electron,
    ({ BrowserWindow }, { width, height }) => BrowserWindow.getAllWindows()[0].setContentSize(width, height),
    VIEWPORT,
  )
  const child = electron.process()
  const pid = await inMain(electron, () => process.pid)
  const exited = once(child, 'exit')

  const answerDialogs = (path: string) =>
    inMain(
      electron,
      ({ dialog }, answer: string) => {
        dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [answer] })
        dialog.showSaveDialog = (async (_: unknown, { defaultPath }: { defaultPath: string }) => ({
          canceled: false,
          filePath: `${answer}/${defaultPath.split(/[\\/]/).at(-1)}`,
        })) as never
      },
      path,
    )

  async function kill() {
    if (child.exitCode === null && child.signalCode === null) process.kill(pid, 'SIGKILL')
    await exited
  }
  return {
    page,
    pid,
    electron,
    async chooseFile(path, trigger) {
      await answerDialogs(path)
      await trigger()
    },
    async catchSave(trigger) {
      const folder = scratchFolder()
      await answerDialogs(folder)
      await trigger()
      const finished = () => {
        const names = readdirSync(folder, { recursive: true, encoding: 'utf8' })
        const emptyFolder = names.length === 1 && names[0].endsWith('-tables')
        return !emptyFolder && !names.some((name) => name.endsWith('.draft')) && names[0]
      }
      return join(folder, await vi.waitUntil(finished, { timeout: 50_000 }))
    },
    menu: (id) =>
      inMain(electron, ({ Menu }, item: string) => void Menu.getApplicationMenu()!.getMenuItemById(item)!.click(), id),
    kill,
    async close() {
      const discard = inMain(electron, ({ app, dialog }) => {
        dialog.showMessageBox = async () => ({ response: 1, checkboxChecked: false })
        setImmediate(() => app.quit())
      })
      // The process does not end while the test's debugger is attached.
      await discard.then(() => electron.close()).catch(() => {})
      await kill()
    },
  } satisfies Driver
}
