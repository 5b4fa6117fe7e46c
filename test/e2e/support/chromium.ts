import { join } from 'node:path'
import { type Browser, chromium } from 'playwright-core'
import { afterAll } from 'vitest'
import { startServing } from '../../support/command-line'
import { scratchFolder } from '../../support/folders'
import { type Driver, type LaunchOptions, VIEWPORT } from './app'
import { chromiumPath } from './programs'

let browser: Promise<Browser> | undefined
afterAll(async () => (await browser)?.close())

export async function launchInChromium({ file, home }: LaunchOptions, watch: (page: Driver['page']) => void) {
  browser ??= chromium.launch({ ignoreDefaultArgs: ['--hide-scrollbars'], executablePath: chromiumPath })
  const server = await startServing(['--no-open', ...(file ? [file] : [])], { MARGINALIA_HOME: home })
  const context = await (await browser).newContext({ viewport: VIEWPORT })
  const page = await context.newPage()
  watch(page)
  // The first listener turns interception on, which takes a moment that a key press would not wait for.
  page.on('filechooser', () => {})
  await page.goto(server.address)

  async function end(signal?: NodeJS.Signals) {
    await Promise.all([server.stop(signal), context.close()])
  }
  return {
    page,
    pid: server.pid,
    async chooseFile(path, trigger) {
      const [chooser] = await Promise.all([page.waitForEvent('filechooser'), trigger()])
      await chooser.setFiles(path)
    },
    async catchSave(trigger) {
      const [download] = await Promise.all([page.waitForEvent('download'), trigger()])
      const path = join(scratchFolder(), download.suggestedFilename())
      await download.saveAs(path)
      return path
    },
    kill: () => end('SIGKILL'),
    close: () => end(),
  } satisfies Driver
}
