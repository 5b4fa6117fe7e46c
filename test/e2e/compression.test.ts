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
  openFile,
  readTable,
  setRoles,
  waitForResults,
} from './steps'
import { describeApp } from './support'

describeApp(
  'A compressed Gaussian process',
  (launch) => {
    test('is suggested for a wide table, finds its dimensions, averages projections and exports', async () => {
      const app = await launch()
      await openFile(app, writeProblem('swiss-roll', { n: 100, p: 2100 }).data)
      await addAnalysis(app, 'Gaussian process')
      await setRoles(app, { Response: 'y', Predictors: true })
      await button(app, 'Use compression').click()
      await waitForResults(app)
      const finding = app.page.locator('.finding').first()
      expect(await finding.innerText()).toMatch(
        /2,100 predictors, in their own units, were compressed to 3 principal components.*mostly on x2/,
      )
      const [best] = await readTable(app, 'compression-trials')
      expect(best).toMatchObject({ Compression: 'Principal components', Dimension: '3' })
      expect(Number(best.RMSE)).toBeLessThan(1.1)
      await expectAccessible(app)
      await app.screenshot('compression')

      const { text } = await readPdf(readFileSync(await exportReport(app)))
      expect(text.replace(/\s+/g, ' ')).toContain(await finding.innerText())
      expect(text).toContain('Halko')

      await field(app, 'Compression').selectOption('random')
      await field(app, 'Weights of the average').selectOption('stacking')
      const results = await waitForResults(app)
      await results.getByText(/are weighted by stacking\. The effective number of models is \d/).waitFor()
      expect((await readTable(app, 'predictor-relevance'))[0].Predictor).toBe('x2')
      expect(app.errors).toEqual([])
    })
  },
  ['Chromium'],
)
