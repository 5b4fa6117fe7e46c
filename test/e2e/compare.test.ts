import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { readPdf } from '../support/read-pdf'
import { addAnalysis, expectAccessible, exportReport, openFile, readTable, setRoles, waitForResults } from './steps'
import { describeApp, examplePath } from './support'

describeApp(
  'Compare',
  (launch) => {
    test('ranks a Gaussian process above a straight line on the motorcycle data, and reaches the PDF', async () => {
      const app = await launch()
      await openFile(app, examplePath('motorcycle.csv'))
      await setRoles(app, { Response: 'accel', Predictors: true })
      await waitForResults(app)
      await addAnalysis(app, 'Gaussian process')
      await waitForResults(app)
      await app.page.getByText('Compare', { exact: true }).click()
      await app.page.getByRole('region', { name: 'What to compare' }).waitFor()
      const results = await waitForResults(app)
      expect(await results.innerText()).toContain('“Gaussian process” predicts accel best')
      const ranking = await readTable(app, 'comparison')
      expect(ranking.map((row) => row.Analysis)).toEqual(['Gaussian process', 'Linear regression', 'Mean only'])
      expect((await readTable(app, 'evidence-sensitivity')).length).toBeGreaterThan(2)
      await expectAccessible(app)
      await app.screenshot('compare')

      const { text } = await readPdf(readFileSync(await exportReport(app)))
      expect(text).toContain('Bayes factors against the common null model')
      expect(text).toContain(ranking[0].RMSE)
      expect(app.errors).toEqual([])
    })
  },
  ['Chromium'],
)
