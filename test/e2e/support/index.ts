import { join } from 'node:path'
import type { Page } from 'playwright-core'
import { afterAll, afterEach, describe, TestRunner } from 'vitest'
import { ROOT, scratchFolder } from '../../support/folders'
import type { App, LaunchOptions } from './app'
import { launchInChromium } from './chromium'
import { launchInElectron } from './electron'
import { chromiumPath, ELECTRON_REQUIRED, electronPath, hasDisplay, IN_CI } from './programs'

export type { App } from './app'
export { inMain } from './electron'
export { examplePath, scratchFolder } from '../../support/folders'

export type Launch = (options?: LaunchOptions) => Promise<App>

const SHELLS = {
  Chromium: { start: launchInChromium, required: IN_CI, missing: !chromiumPath && 'Chromium is not installed' },
  Electron: {
    start: launchInElectron,
    required: ELECTRON_REQUIRED,
    missing: (!electronPath && 'Electron is not downloaded') || (!hasDisplay && 'there is no display or Xvfb'),
  },
}

async function launchApp(kind: App['kind'], { home = scratchFolder(), ...options }: LaunchOptions = {}): Promise<App> {
  const errors: string[] = []
  function watch(page: Page) {
    page.on('pageerror', (error) => errors.push(String(error.stack)))
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()))
  }
  const driver = await SHELLS[kind].start({ ...options, home }, watch)
  const screenshot = async (name: string) =>
    void (await driver.page.screenshot({ path: join(ROOT, `test-results/${name}-${kind.toLowerCase()}.png`) }))
  return { ...driver, kind, home, errors, screenshot }
}

/**
 * Defines the same tests for the built app in Chromium and in Electron. An app launched in a test is closed after it,
 * and one launched in `beforeAll` after the last.
 */
export function describeApp(
  title: string,
  define: (launch: Launch, kind: App['kind']) => void,
  kinds: App['kind'][] = ['Chromium', 'Electron'],
) {
  for (const kind of kinds) {
    const skipped = !SHELLS[kind].required && SHELLS[kind].missing
    describe.skipIf(skipped)(`${title}, in ${kind}${skipped ? ` (skipped: ${skipped})` : ''}`, () => {
      const ofTest: App[] = []
      const ofSuite: App[] = []
      const closeAll = (apps: App[]) => async () => void (await Promise.all(apps.splice(0).map((app) => app.close())))
      afterEach(closeAll(ofTest))
      afterAll(closeAll(ofSuite))
      define(async (options) => {
        if (SHELLS[kind].missing) throw new Error(`This test cannot run: ${SHELLS[kind].missing}`)
        const owner = TestRunner.getCurrentTest() ? ofTest : ofSuite
        owner.push(await launchApp(kind, options))
        return owner.at(-1)!
      }, kind)
    })
  }
}
