// Takes the manual's pictures from the built app: npm run pictures
import { join } from 'node:path'
import type { Locator } from 'playwright-core'
import { test } from 'vitest'
import { addSection, button, field, openExample, pickFromMenu } from '../e2e/steps'
import { describeApp, examplePath } from '../e2e/support'
import { ROOT } from '../support/folders'

describeApp(
  'Pictures',
  (launch) => {
    test('of a first analysis', async () => {
      const app = await launch({ file: examplePath('uscrime.csv') })
      const { page } = app

      async function take(name: string, part?: Locator, margin = 14) {
        await part?.evaluate((element) => element.scrollIntoView({ block: 'center' }))
        await page.mouse.move(0, 0)
        await page.evaluate(async () => {
          ;(document.activeElement as HTMLElement).blur()
          await document.fonts.ready
          // Time for charts to notice that they are in view.
          await new Promise((resolve) => setTimeout(resolve, 500))
        })
        await page.waitForFunction(() => !document.querySelector('[aria-busy=true]'))
        const box = await part?.boundingBox()
        const clip = box && {
          x: box.x - margin,
          y: box.y - margin / 2,
          width: box.width + 2 * margin,
          height: box.height + margin,
        }
        await page.screenshot({ path: join(ROOT, `docs/images/${name}.png`), clip: clip ?? undefined })
      }

      await page.setViewportSize({ width: 1100, height: 440 })
      await page.getByText('47 rows and 16 columns').waitFor()
      await take('import')
      await button(app, 'Cancel').click()

      await page.setViewportSize({ width: 1280, height: 878 })
      await openExample(app, 'US crime')
      await take('analysis')
      await take('coefficients', page.locator('[data-table=coefficients]'))
      await addSection(app, 'Prior sensitivity')
      await take('sensitivity', page.locator('[data-table=sensitivity-models]'))

      await pickFromMenu(app, /^Project:/, 'Export report')
      await page.getByRole('dialog').getByLabel('Prior sensitivity').waitFor()
      await field(app, 'A4').check()
      await take('export', page.getByRole('dialog'), 0)
    })
  },
  ['Chromium'],
)
