import { expect, test } from 'vitest'
import { writeProblem } from '../support/simulate'
import {
  button,
  expectAccessible,
  field,
  openFile,
  pickFromMenu,
  readInclusion,
  setRoles,
  unfold,
  waitForResults,
} from './steps'
import { type App, describeApp, examplePath } from './support'

const status = ({ page }: App, is: string) => page.locator(`[data-status=${is}]`)

async function capSize(app: App, terms: string) {
  await field(app, 'Largest model').fill(terms)
  await field(app, 'Largest model').press('Enter')
}

/** Every one of 2³⁸ models, which no test waits for. */
async function startLongRun(app: App) {
  await capSize(app, '')
  await status(app, 'waiting')
    .getByText(/will take about \d+/)
    .waitFor()
  await button(app, 'Run').click()
  await status(app, 'running')
    .getByText(/· \d+%/)
    .waitFor()
}

describeApp(
  'Interrupted work',
  (launch) => {
    test('never shows an old result as current, and loses no setting', async () => {
      const app = await launch()
      const { page } = app
      await openFile(app, writeProblem('friedman', { n: 120, p: 38 }).data)
      await unfold(app, 'Search')
      await field(app, 'Exact').check()
      await capSize(app, '2')
      await setRoles(app, { Response: 'y', Predictors: true })
      await waitForResults(app)
      const capped = await readInclusion(app)

      await startLongRun(app)
      await button(app, 'Stop').click()
      await status(app, 'stopped').getByText('These results are from earlier settings').waitFor()
      await expect
        .poll(() => page.locator('.sheet').evaluate((sheet) => +getComputedStyle(sheet).opacity))
        .toBeLessThan(0.5)

      await expectAccessible(app)
      await button(app, 'Export report').click()
      await page.getByRole('dialog').getByText('Not computed yet').waitFor()
      expect(await button(app, 'Export').isDisabled()).toBe(true)
      await button(app, 'Cancel').click()

      await button(app, 'Run').click()
      await capSize(app, '2')
      await field(app, 'Prior on coefficients').evaluate(async (select: HTMLSelectElement) => {
        for (let change = 0; change <= 2 * select.length; change++) {
          select.selectedIndex = change % select.length
          select.dispatchEvent(new Event('change'))
          await new Promise((resolve) => setTimeout(resolve, change))
        }
      })
      await waitForResults(app)
      expect(await readInclusion(app)).toEqual(capped)

      await startLongRun(app)
      page.on('dialog', (leaving) => leaving.accept())
      await page.reload()
      await status(app, 'waiting').waitFor()
      await page.getByRole('button', { name: 'Search Exact' }).waitFor()
      await page.getByText('Edited').waitFor()

      await button(app, 'Run').click()
      await app.chooseFile(examplePath('hald.csv'), () => pickFromMenu(app, /^Project:/, 'Open…'))
      await button(app, 'Import').click()
      await page
        .getByRole('dialog', { name: /Save the changes/ })
        .getByRole('button', { name: 'Cancel' })
        .click()
      await button(app, 'Import').click()
      const project = await app.catchSave(() =>
        page.getByRole('dialog').getByRole('button', { name: 'Save', exact: true }).click(),
      )
      await page.getByRole('heading', { name: 'Choose a response' }).waitFor()
      await setRoles(app, { Response: 'y', Predictors: true })
      await waitForResults(app)
      expect(Object.keys(await readInclusion(app))).toEqual(['(Intercept)', 'x1', 'x2', 'x3', 'x4'])

      await app.chooseFile(project, () => pickFromMenu(app, /^Project:/, 'Open…'))
      await button(app, 'Don’t save').click()
      await unfold(app, 'Search Exact')
      await capSize(app, '2')
      await waitForResults(app)
      expect(await readInclusion(app)).toEqual(capped)
      expect(app.errors).toEqual([])
    })
  },
  ['Chromium'],
)
