import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { readPdf } from '../support/read-pdf'
import {
  addSection,
  button,
  expectAccessible,
  exportReport,
  field,
  openFile,
  readTable,
  setRoles,
  unfold,
  waitForResults,
} from './steps'
import { describeApp, scratchFolder } from './support'

function write(name: string, lines: string[]) {
  const path = join(scratchFolder(), name)
  writeFileSync(path, lines.join('\n'))
  return path
}

/** The price is 20 + 3 × area, and 50 more by the river, give or take 2. Row 12 of the sheet has none. */
const flats = Array.from({ length: 60 }, (_, i) => {
  const [area, isRiver] = [30 + i, i % 3 === 0]
  const price = 20 + 3 * area + (isRiver ? 50 : 0) + 2 * Math.sin(i * i)
  return [area, isRiver ? 'River' : 'Hill', i === 10 ? '' : price.toFixed(1)].join()
})

describeApp(
  'Predictions',
  (launch) => {
    test('come for a blank response, a second file and typed values, and reach the PDF', async () => {
      const app = await launch()
      await openFile(app, write('flats.csv', ['area,district,price', ...flats]))
      await setRoles(app, { Response: 'price', Predictors: true })
      await waitForResults(app)
      const [blank] = await readTable(app, 'predictions-of-blanks')
      expect(blank.Row).toBe('12')
      expect(Math.abs(Number(blank.Predicted) - 140)).toBeLessThan(1.5)

      await unfold(app, 'Predict new rows')
      const offers = write('offers.csv', ['district,area', 'river,50', 'Hill,200', 'Harbour,60'])
      await app.chooseFile(offers, () => button(app, 'Choose a second file…').click())
      await button(app, 'Import').click()
      const [river, huge, harbour] = await readTable(app, 'predictions')
      expect(Math.abs(Number(river.Predicted) - 220)).toBeLessThan(1.5)
      expect(huge.Note).toBe('Outside the range of area')
      expect(harbour).toMatchObject({ Predicted: '', Note: 'Unknown level “Harbour” of district' })
      await app.page.locator('[data-part=predictions]:focus').waitFor()
      expect(await button(app, 'Remove the second file').isVisible()).toBe(true)
      await app.screenshot('predictions')

      const whatIf = await addSection(app, 'What if')
      await whatIf.getByLabel('district', { exact: true }).selectOption({ label: 'River' })
      await field(app, 'area').and(whatIf.locator('input')).fill('50')
      await app.page.keyboard.press('Enter')
      await whatIf.getByText('At area = 50, district = River.').waitFor()
      const typed = /prediction for price is ([\d.]+)\. /.exec(await whatIf.innerText())![1]
      expect(Math.abs(Number(typed) - Number(river.Predicted))).toBeLessThan(0.6)
      await expectAccessible(app)
      await app.screenshot('what-if')

      const { text } = await readPdf(readFileSync(await exportReport(app)))
      expect(text).toContain('Predictions for offers.csv')
      expect(text).toContain(`prediction for price is ${typed}`)
      expect(app.errors).toEqual([])
    })
  },
  ['Chromium'],
)
