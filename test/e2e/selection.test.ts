import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { readPdf } from '../support/read-pdf'
import { writeProblem } from '../support/simulate'
import {
  addAnalysis,
  button,
  expectAccessible,
  exportReport,
  field,
  openExample,
  openFile,
  readTable,
  setRoles,
  waitForResults,
} from './steps'
import { describeApp } from './support'

describeApp(
  'Selection',
  (launch) => {
    test('spike-and-slab finds the curved effect that the linear model misses in the example', async () => {
      const app = await launch()
      await openExample(app, 'Wheat yield')
      const results = await waitForResults(app)
      expect(await results.innerText()).toContain('The process finds Soil pH, which the linear model misses')
      const inclusion = await readTable(app, 'gp-inclusion')
      expect(Object.fromEntries(inclusion.slice(0, 5).map((row) => [row.Predictor, row['Found by']]))).toMatchObject({
        Nitrogen: 'Both',
        Rainfall: 'Both',
        Variety: 'Both',
        'Soil pH': 'Process only',
      })
      expect((await readTable(app, 'input-sets'))[0].Size).toBe('4')
      await field(app, 'Length of the run').scrollIntoViewIfNeeded()
      await expectAccessible(app)
      await app.screenshot('spike-and-slab')

      const { text } = await readPdf(readFileSync(await exportReport(app)))
      for (const part of ['Process only', 'Trace plots', 'Split R-hat', 'Savitsky']) expect(text).toContain(part)
      expect(app.errors).toEqual([])
    })

    test('the form suggests selection, and the horseshoe ranks the inputs, runs longer and can be stopped', async () => {
      const { data, active } = writeProblem('savitsky', { n: 70, p: 18 })
      const app = await launch()
      await openFile(app, data)
      await setRoles(app, { Response: 'y' })
      await addAnalysis(app, 'Gaussian process')
      await setRoles(app, { Predictors: true })
      await button(app, 'Use selection').click()
      await field(app, 'Selection prior').selectOption({ label: 'Horseshoe' })
      await app.page.locator('[data-table="chains"]').getByText('Global scale τ').waitFor({ state: 'attached' })
      const results = await waitForResults(app)
      expect(await results.innerText()).toContain('Of 18 predictors, 6 clearly matter for y')
      const leading = (await readTable(app, 'relevance')).slice(0, 6)
      expect(leading.map((row) => row.Predictor).sort()).toEqual(active.toSorted())
      expect(parseFloat(leading[5]['Lower 95%'])).toBeGreaterThan(1)
      await field(app, 'Length of the run').scrollIntoViewIfNeeded()
      await app.screenshot('horseshoe')

      await field(app, 'Length of the run').selectOption({ label: '64 times the standard' })
      await button(app, 'Run').click()
      await results.page().getByText('Warming up').waitFor()
      await app.screenshot('horseshoe-running')
      await button(app, 'Stop').click()
      await button(app, 'Run').waitFor()
      expect(app.errors).toEqual([])
    })
  },
  ['Chromium'],
)
