import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { readPdf } from '../support/read-pdf'
import {
  button,
  expectAccessible,
  exportReport,
  field,
  openFile,
  pickFromMenu,
  readInclusion,
  readTable,
  setRoles,
  waitForResults,
} from './steps'
import { type App, describeApp, examplePath } from './support'

/** Zellner-Siow with a uniform prior on models, by least squares and quadrature of each model. */
const INCLUSION = { M: '0.850', So: '0.270', Ed: '0.973', Po1: '0.664', Ineq: '0.996' }
const BEST = { Model: 'M + Ed + Po1 + NW + U2 + Ineq + Prob + Time', 'R²': '0.842' }

/** What a paste into another program would give. */
async function copyTable(app: App, as: string) {
  await pickFromMenu(app, /^Copy or save table: Coefficients/, as)
  await app.page.getByText(as.includes('LaTeX') ? 'Copied the table as LaTeX.' : 'Copied the table.').waitFor()
  const pasted = await app.page.evaluateHandle(() => ({
    text: new Promise<string>((resolve) =>
      addEventListener('paste', (event) => resolve(event.clipboardData!.getData('text'))),
    ),
  }))
  await app.page.keyboard.press('ControlOrMeta+v')
  return pasted.evaluate(({ text }) => text)
}

describeApp('A first analysis', (launch) => {
  test('goes from a file to a PDF that says what the screen says', async () => {
    const app = await launch()
    await openFile(app, examplePath('uscrime.csv'))
    await app.page
      .getByRole('option', { name: 'M', exact: true })
      .dragTo(app.page.getByRole('listbox', { name: 'Predictors' }))
    await app.page.getByRole('listbox', { name: 'Predictors' }).getByRole('option', { name: 'M' }).waitFor()
    await setRoles(app, { Response: 'y', Predictors: true })
    await field(app, 'Prior on models').selectOption('uniform')
    await waitForResults(app)
    expect(await readInclusion(app)).toMatchObject(INCLUSION)
    expect((await readTable(app, 'models'))[0]).toMatchObject(BEST)
    await expectAccessible(app)

    const path = await exportReport(app, 'pdf', async (dialog) => {
      await dialog.getByLabel('Letter').check()
      await dialog.getByLabel('Title', { exact: true }).fill('Crime in 1960')
      await dialog.getByLabel('Model ranking').uncheck()
    })
    const { text, pages } = await readPdf(readFileSync(path))
    const flat = (words: string) => words.replace(/\s+/g, ' ')
    for (const sentence of await app.page.locator('.finding').allTextContents())
      expect(flat(text)).toContain(flat(sentence))
    for (const [name, inclusion] of Object.entries(INCLUSION))
      expect(flat(text)).toContain(`${name} 0.500 ${inclusion}`)
    expect(text).toMatch(/^Crime in 1960\n.*uscrime\.csv/)
    expect(text).toContain(`Page ${pages.length} of ${pages.length}`)
    expect(text).not.toContain('Model ranking')
    expect(pages[0].width).toBe(612)

    expect(await copyTable(app, 'Copy as spreadsheet cells')).toMatch(/^Ed\t0\.(5|49{8})\d*\t0\.97349874/m)
    expect(await copyTable(app, 'Copy as LaTeX')).toContain('Ed & 0.500 & 0.973')
    const saveFigure = async (as: string) =>
      readFileSync(await app.catchSave(() => pickFromMenu(app, 'Save figure: Coefficient intervals', `Save as ${as}`)))
    expect(String(await saveFigure('SVG'))).toContain('>Ineq</text>')
    const png = await saveFigure('PNG')
    expect([png.toString('latin1', 1, 4), png.readUInt32BE(16)]).toEqual(['PNG', 2560])
    await button(app, 'Hide the options').click()
    await app.page.getByRole('region', { name: 'Options' }).waitFor({ state: 'hidden' })
    expect(app.errors).toEqual([])
  })
})
