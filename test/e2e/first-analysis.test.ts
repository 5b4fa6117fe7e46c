import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { readPdf } from '../support/read-pdf'
import { expectAccessible, exportReport, openFile, setRoles, waitForResults } from './steps'
import { describeApp, examplePath } from './support'

describeApp('A first analysis', (launch) => {
  test('goes from a file to a PDF that says what the screen says', async () => {
    const app = await launch()
    await openFile(app, examplePath('uscrime.csv'))
    await setRoles(app, { Response: 'y', Predictors: true })
    await waitForResults(app)
    await expectAccessible(app)
    await app.screenshot('first-analysis')

    const pdf = await readPdf(readFileSync(await exportReport(app)))
    expect(pdf.text).toContain('uscrime.csv')
    expect(app.errors).toEqual([])
  })
})
