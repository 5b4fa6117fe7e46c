import { readFileSync } from 'node:fs'
import type { Locator } from 'playwright-core'
import { expect, test } from 'vitest'
import { button, expectAccessible, field, readInclusion, readTable, waitForResults } from './steps'
import { describeApp, examplePath } from './support'

const MOST_STOPS = 60

describeApp(
  'The keyboard alone',
  (launch) => {
    test('does a study from the file to the report, and finds help', async () => {
      const app = await launch()
      const { page } = app
      const press = async (...keys: string[]) => {
        for (const key of keys) await page.keyboard.press(key)
      }
      const hasFocus = (target: Locator) => target.evaluate((element) => element === document.activeElement)
      async function tabTo(target: Locator, key = 'Tab') {
        for (let stop = 0; stop < MOST_STOPS && !(await hasFocus(target)); stop++) await press(key)
        expect(await hasFocus(target)).toBe(true)
      }
      await page.emulateMedia({ colorScheme: 'dark' })
      await tabTo(button(app, 'Open a file…'))
      await expectAccessible(app)
      await app.chooseFile(examplePath('hald.csv'), () => press('Enter'))
      await expect.poll(() => hasFocus(button(app, 'Import')), { timeout: 20_000 }).toBe(true)
      await press('Enter')

      await expect.poll(() => hasFocus(page.getByRole('listbox', { name: 'Unused columns' }))).toBe(true)
      await press('End', 'Enter', 'Control+a', 'Enter')
      await waitForResults(app)
      const usual = await readInclusion(app)
      expect(Object.keys(usual)).toEqual(['(Intercept)', 'x1', 'x2', 'x3', 'x4'])

      await tabTo(field(app, 'Prior on coefficients'))
      await press('ArrowDown')
      await tabTo(page.getByRole('button', { name: 'Forced terms' }))
      await press('Enter', 'Tab', 'x', '3')
      await page.locator('.name-picker-list [data-highlighted]', { hasText: 'x3' }).waitFor()
      await press('Enter')
      await waitForResults(app)
      expect((await readInclusion(app)).x3).toBe('1.000')
      await press('Tab', 'Control+z', 'Control+z')
      await waitForResults(app)
      expect(await readInclusion(app)).toEqual(usual)

      await press('F6')
      await tabTo(page.locator('[data-table=models]').getByRole('button', { name: 'R²' }))
      await press('Enter')
      expect((await readTable(app, 'models'))[0].Model).toBe('x1 + x2 + x3 + x4')
      await press('Tab', 'Space')
      await waitForResults(app)
      await page.getByRole('checkbox', { name: /^Select/, checked: true }).waitFor()
      await expectAccessible(app)

      const entries = page.getByRole('navigation', { name: 'Analyses' }).getByRole('listitem')
      await press('Shift+F6', 'Shift+F6', 'F2')
      await page.keyboard.type('Heat')
      await press('Enter', 'Shift+F6', 'Tab', 'Enter')
      await page.getByRole('menuitem', { name: 'Rename' }).and(page.locator(':focus')).waitFor()
      await press('ArrowDown', 'Enter')
      await entries.getByRole('button', { name: 'Heat (2)' }).and(page.locator(':focus')).waitFor()
      await press('ArrowUp', 'Delete')
      expect(await entries.allTextContents()).toEqual(['Heat'])

      await press('Control+e')
      await tabTo(field(app, 'Format'))
      await page.keyboard.type('Web')
      await tabTo(field(app, 'Title'))
      await page.keyboard.type('Setting <b>cement')
      await expectAccessible(app)
      const report = await app.catchSave(() => press('Enter'))
      expect(readFileSync(report, 'utf8')).toContain('<h1>Setting &lt;b&gt;cement</h1>')

      await page.getByRole('dialog').waitFor({ state: 'detached' })
      await tabTo(page.getByRole('button', { name: /^Project:/ }), 'Shift+Tab')
      await press('Enter')
      await page.getByRole('menuitem').first().and(page.locator(':focus')).waitFor()
      await page.keyboard.type('Export')
      await page
        .getByRole('menuitem', { name: /^Export/ })
        .and(page.locator(':focus'))
        .waitFor()
      await press('Enter')
      await page.getByRole('dialog').waitFor()
      await press('Escape')
      await page
        .getByRole('button', { name: /^Project:/ })
        .and(page.locator(':focus'))
        .waitFor()

      await press('F1')
      await tabTo(field(app, 'Search the manual'))
      await page.keyboard.type('booktabs')
      await press('Tab', 'Enter')
      await page.getByRole('heading', { name: 'Reports and exports' }).waitFor()
      await expectAccessible(app)
      await press('Escape')
      await page.getByRole('dialog').waitFor({ state: 'detached' })
      expect(app.errors).toEqual([])
    })
  },
  ['Chromium'],
)
