import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { button, expectAccessible, field, pickFromMenu, pickName, setRoles, waitForResults } from './steps'
import { describeApp, scratchFolder, type App } from './support'

const GROUPS = ['control', 'treated', 'placebo']
const ROWS = Array.from({ length: 40 }, (_, i) => {
  const dose = i === 4 ? '<0,5' : String(((i * 7) % 13) + 0.25).replace('.', ',')
  const group = i === 7 ? 'Treated' : GROUPS[i % 3]
  return [`P${i + 1}`, group, dose, i === 2 ? -999 : (i * 11) % 17, 50 + i + ((i * 5) % 7)].join(';')
})
const TRIAL = ['Spring trial', '', 'patient;group;dose;weeks;score', ...ROWS].join('\n')

function written(name: string, text: string) {
  const path = join(scratchFolder(), name)
  writeFileSync(path, text)
  return path
}

/** By the row's place from 0 and the column's from 0, as the grid shows them. */
const cell = ({ page }: App, row: number, column: number) =>
  page.locator(`[aria-rowindex="${row + 2}"] > [aria-colindex="${column + 2}"]`)
const expectCell = (app: App, row: number, column: number, text: string) =>
  expect.poll(() => cell(app, row, column).innerText(), { timeout: 20_000 }).toBe(text)
const shows = ({ page }: App, text: string | RegExp) => page.getByText(text).first().waitFor()
const heading = ({ page }: App, name: string) => page.locator(`[data-column="${name}"]`)

async function showData(app: App) {
  await app.page.getByRole('region', { name: 'Options' }).waitFor()
  await app.page.getByText('Data', { exact: true }).first().click()
  await app.page.getByRole('grid', { name: 'Data' }).waitFor()
}

const paste = ({ page }: App, text: string) =>
  page.evaluate((copied) => {
    const clipboardData = new DataTransfer()
    clipboardData.setData('text/plain', copied)
    document.body.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }))
  }, text)

async function inspect(app: App, name: string) {
  await expectAccessible(app)
  await app.screenshot(name)
}

describeApp(
  'data',
  (launch) => {
    test('a messy file is settled in the preview', async () => {
      const app = await launch({ file: written('trial.csv', TRIAL) })
      await shows(app, '“<0,5” in row 8')
      await shows(app, 'The column names are in row 3')
      await expectCell(app, 0, 2, '0.25')
      await inspect(app, 'data-import')

      await button(app, 'Treat as missing').click()
      await button(app, 'Merge them').click()
      await button(app, 'Treat −999 as missing').click()
      await field(app, 'Missing-value codes').fill('50')
      await field(app, 'Type of weeks').selectOption('categorical')
      await button(app, 'Import').click()
      await showData(app)
      await expectCell(app, 7, 1, 'treated')
      const cleared = [cell(app, 4, 2), cell(app, 2, 3), cell(app, 0, 4)].map((each) => each.innerText())
      expect(await Promise.all(cleared)).toEqual(['', '', ''])
      await shows(app, 'Stray text in 1 cell of “dose” was read as missing')
      expect(await heading(app, 'weeks').innerText()).toContain('Categories')
      expect(app.errors).toEqual([])
    })

    test('a table is prepared by keyboard and by dialog, and each step can be undone', async () => {
      const app = await launch({ file: written('trial.csv', TRIAL) })
      const { page } = app
      const { keyboard } = page
      await button(app, 'Import').click()
      await showData(app)
      await shows(app, '2 columns need a decision')

      await button(app, 'group').click()
      await shows(app, '“treated” / “Treated”')
      await inspect(app, 'data-doubt')
      await button(app, 'Merge them').click()
      await expectCell(app, 7, 1, 'treated')

      await cell(app, 3, 1).click()
      for (const key of ['ArrowDown', 'ArrowRight', 'Enter']) await keyboard.press(key)
      await keyboard.type('low\n')
      await shows(app, '“low” is not a number')
      await field(app, 'dose in row 8').fill('0,4')
      await keyboard.press('Enter')
      await expectCell(app, 4, 2, '0.40')
      await keyboard.press('ControlOrMeta+z')
      await expectCell(app, 4, 2, '<0,5')
      await keyboard.press('ControlOrMeta+Shift+z')
      await expectCell(app, 4, 2, '0.40')

      await cell(app, 0, 3).click()
      await paste(app, '21\t91\n22\t92\n')
      await expectCell(app, 1, 4, '92')
      await keyboard.press('ControlOrMeta+z')
      await expectCell(app, 0, 3, '0')

      await button(app, 'Missing codes…').click()
      await keyboard.type('-999\n')
      await expectCell(app, 2, 3, '')

      await pickFromMenu(app, 'New column', 'From a formula')
      await field(app, 'Formula').fill('log(weeks)')
      await shows(app, '3 values are undefined')
      await inspect(app, 'data-formula')
      await keyboard.press('Enter')
      await expectCell(app, 1, 5, '2.39790')

      await heading(app, 'dose').click()
      await pickFromMenu(app, 'New column', 'Bins of dose')
      await shows(app, '≤ 2.25')
      await inspect(app, 'data-bins')
      await button(app, 'Cancel').click()

      await pickName(app, 'Go to a column', 'group')
      await button(app, 'Arrange levels…').click()
      await page.getByRole('checkbox', { name: 'control' }).check()
      await page.getByRole('checkbox', { name: 'placebo' }).check()
      await field(app, 'New name of the ticked levels').fill('untreated')
      await inspect(app, 'data-levels')
      await button(app, 'Merge').click()
      await button(app, 'Move treated up').click()
      await button(app, 'Done').click()
      await shows(app, 'Ordered the levels of “group”: “treated” and “untreated”')

      await pickName(app, 'Go to a column', 'score')
      await field(app, 'Column name').fill('outcome')
      await keyboard.press('Enter')
      await heading(app, 'outcome').waitFor()
      await button(app, 'Filter rows…').click()
      await field(app, 'Value').fill('58')
      await shows(app, 'That leaves out 6 rows')
      await inspect(app, 'data-filter')
      await button(app, 'Filter').click()
      await shows(app, '40 rows (6 left out)')
      await page.emulateMedia({ colorScheme: 'dark' })
      await inspect(app, 'data-prepared')
      await page.emulateMedia({ colorScheme: 'light' })

      await page.getByText('First look').click()
      await shows(app, 'complete rows')
      await shows(app, 'Pearson correlations')
      await inspect(app, 'data-first-look')

      await page.getByText('Analyses', { exact: true }).first().click()
      await setRoles(app, { Response: 'outcome', Predictors: ['group', 'dose'] })
      expect(await (await waitForResults(app)).innerText()).toMatch(/\b34\b[^.]* rows/)
      expect(app.errors).toEqual([])
    })

    test('pasted cells with two readings ask, and a dropped file of 20,000 columns scrolls', async () => {
      const app = await launch()
      const { page } = app
      await button(app, 'Open a file…').waitFor()
      await paste(app, 'price\ty\r\n1,234\t1\r\n2,500\t3\r\n4,125\t2\r\n')
      await shows(app, 'Choose a reading first')
      expect(await button(app, 'Import').isDisabled()).toBe(true)
      await button(app, 'Decimal point (1,234.5)').click()
      await expectCell(app, 0, 0, '1234')

      await page.evaluate(() => {
        const line = (text: (j: number) => string) => Array.from({ length: 20_000 }, (_, j) => text(j + 1)).join()
        const lines = [line((j) => `x${j}`), ...[3, 1, 2].map((i) => line((j) => `${j}.${i}`))]
        const dataTransfer = new DataTransfer()
        dataTransfer.items.add(new File([lines.join('\n')], 'wide.csv'))
        document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }))
      })
      await shows(app, '3 rows and 20,000 columns')
      await button(app, 'Import').click()
      await showData(app)
      await cell(app, 0, 0).click()
      await page.keyboard.press('ControlOrMeta+End')
      await expectCell(app, 2, 19_999, '20000.2')
      expect(await page.getByRole('gridcell').count()).toBeLessThan(60)
      expect(app.errors).toEqual([])
    })
  },
  ['Chromium'],
)

describeApp(
  'data',
  (launch) => {
    test('a changed source is reloaded, keeps the analysis and says what no longer fits', async () => {
      const text = (header: string, shift: number) =>
        [header, ...Array.from({ length: 12 }, (_, i) => `${i},${(i * i) % 5},${i + shift + (i % 3)}`)].join('\n')
      const path = written('source.csv', text('x,z,y', 0))
      const app = await launch({ file: path })
      await button(app, 'Import').click()
      await setRoles(app, { Response: 'y', Predictors: 'x' })
      await showData(app)
      await heading(app, 'z').click()
      await pickFromMenu(app, 'New column', 'Square root of z')
      await heading(app, 'sqrt(z)').waitFor()

      writeFileSync(path, text('x,w,y', 100))
      await button(app, 'Reload file').click()
      await expectCell(app, 0, 2, '100')
      await shows(app, /No longer in the file: “z”[^]*Step 1 is not applied/)
      await app.screenshot('data-reloaded')
      await app.menu!('show-analyses')
      expect(await (await waitForResults(app)).innerText()).toContain('(Intercept)')
      await app.menu!('undo')
      await heading(app, 'sqrt(z)').waitFor()
      expect(app.errors).toEqual([])
    })
  },
  ['Electron'],
)
