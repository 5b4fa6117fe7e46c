import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { readPdf } from '../support/read-pdf'
import {
  addAnalysis,
  addSection,
  expectAccessible,
  exportReport,
  field,
  openExample,
  openFile,
  readTable,
  setRoles,
  unfold,
  waitForResults,
} from './steps'
import { describeApp, examplePath } from './support'

describeApp('The motorcycle example', (launch) => {
  test('fits a Gaussian process, ranks its kernels, compares it with a line and exports', async () => {
    const app = await launch()
    await openExample(app, 'Motorcycle crash')
    const finding = await app.page.locator('.finding').first().innerText()
    expect(finding).toContain('extreme evidence for the Gaussian process over the linear model')
    expect(finding).toContain('explains 76% of the variation of accel')
    await expectAccessible(app)
    await app.screenshot('gp-motorcycle')

    await addSection(app, 'Kernels ranked by evidence')
    expect((await readTable(app, 'kernels')).map((row) => row.Kernel).at(-1)).toBe('Exponential')
    const [noise] = await readTable(app, 'hyperparameters')
    expect(Number(noise.Estimate)).toBeCloseTo(22.6, 0)

    await app.page.getByText('Compare', { exact: true }).click()
    await app.page.getByRole('region', { name: 'What to compare' }).waitFor()
    await waitForResults(app)
    expect((await readTable(app, 'comparison'))[0].Analysis).toBe('Acceleration over time')

    const text = (await readPdf(readFileSync(await exportReport(app)))).text.replace(/\s+/g, ' ')
    for (const words of ['explains 76% of the variation', 'Evidence for each kernel', `Noise SD ${noise.Estimate}`]) {
      expect(text).toContain(words)
    }
    expect(app.errors).toEqual([])
  })
})

describeApp(
  'A Gaussian process on several inputs',
  (launch) => {
    test('takes the columns of a linear analysis, and follows its controls and given hyperparameters', async () => {
      const app = await launch()
      await openFile(app, examplePath('hald.csv'))
      await setRoles(app, { Response: 'y', Predictors: ['x1', 'x2', 'x3'] })
      await addAnalysis(app, 'Gaussian process')
      await waitForResults(app)
      expect((await readTable(app, 'shares')).map((row) => row.Predictor)).toEqual(['x2', 'x1', 'x3'])
      await field(app, 'Up').selectOption('x3')
      await app.page.getByText('Effect of x2 and x3').first().waitFor()

      const scales = async (column) =>
        (await readTable(app, 'hyperparameters')).slice(2).map((row) => Number(row[column]?.replace(',', '')))
      const [estimate] = await scales('Estimate')
      await unfold(app, 'Hyperparameters')
      await field(app, 'Noise, signal and length scales').first().selectOption('given')
      await field(app, 'Length scale of x2').fill('40')
      await field(app, 'Length scale of x2').press('Enter')
      await setRoles(app, { Predictors: 'x4' })
      await expect.poll(() => scales('Given')).toEqual([expect.any(Number), 40, expect.any(Number), 1])
      expect((await scales('Given'))[0] / estimate).toBeCloseTo(1, 1)
      await expectAccessible(app)
      await app.screenshot('gp-given')
      expect(app.errors).toEqual([])
    })
  },
  ['Chromium'],
)
