import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { readPdf } from '../support/read-pdf'
import {
  addAnalysis,
  expectAccessible,
  exportReport,
  field,
  openFile,
  readTable,
  setRoles,
  waitForResults,
} from './steps'
import { describeApp, scratchFolder } from './support'

const WARDS = 'ward,days,se\nAsh,2,1\nBirch,8,1\nCedar,10,2\nElm,12,3\nOak,18,6\n'

describeApp(
  'James-Stein shrinkage',
  (launch) => {
    test('takes one standard error or a column of them, and reaches the PDF', async () => {
      const path = join(scratchFolder(), 'wards.csv')
      writeFileSync(path, WARDS)
      const app = await launch()
      await openFile(app, path)
      await addAnalysis(app, 'James-Stein shrinkage')
      await setRoles(app, { Estimates: 'days' })
      await field(app, 'One standard error for all').fill('4')
      await app.page.keyboard.press('Enter')
      const results = await waitForResults(app)
      // Each moves (5 − 3) × 4² / 136 of the way to 10.
      expect((await readTable(app, 'estimates'))[0]).toMatchObject({
        ward: 'Ash',
        Shrinkage: '23.5%',
        Shrunk: '3.88',
      })

      await setRoles(app, { 'Standard errors': 'se' })
      await results.getByText('The least precise move most').waitFor()
      expect(await field(app, 'One standard error for all').inputValue()).toBe('')
      await expectAccessible(app)
      await app.screenshot('james-stein')

      const { text } = await readPdf(readFileSync(await exportReport(app)))
      expect(text).toContain('Before and after shrinkage')
      expect(text).toContain('Efron')
      expect(app.errors).toEqual([])
    })
  },
  ['Chromium'],
)
