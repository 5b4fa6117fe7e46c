import axe, { type AxeResults } from 'axe-core'
import type { Locator } from 'playwright-core'
import { expect } from 'vitest'
import { type ExportFormat, exportFormats } from '../../core/report/options'
import type { App } from './support'

export const button = ({ page }: App, name: string | RegExp) => page.getByRole('button', { name, exact: true })

export const field = ({ page }: App, label: string) => page.getByLabel(label, { exact: true })

/** Presses a button and picks from its menu the item that starts with `item`. */
export async function pickFromMenu(app: App, menu: string | RegExp, item: string) {
  await button(app, menu).click()
  await app.page
    .locator('.ui-menu-item')
    .filter({ has: app.page.getByText(item) })
    .first()
    .click()
  await app.page.getByRole('menu').waitFor({ state: 'detached' })
}

/** From the start screen, through the import preview as it stands, to an empty linear analysis. */
export async function openFile(app: App, path: string) {
  await app.chooseFile(path, () => button(app, 'Open a file…').click())
  await button(app, 'Import').click()
  await app.page.getByRole('region', { name: 'Options' }).waitFor()
}

export async function openExample(app: App, title: string) {
  await app.page.getByRole('button', { name: title }).click()
  await waitForResults(app)
}

/** A new regression starts with the response and predictors of the one in view. */
export async function addAnalysis(app: App, kind: string) {
  const entries = app.page.getByRole('navigation', { name: 'Analyses' }).getByRole('listitem')
  const before = await entries.count()
  await pickFromMenu(app, 'New analysis', kind)
  await entries.nth(before).waitFor()
}

/** Moves unused columns into roles, as in `{ Response: 'y', Predictors: ['a', 'b'] }`. `true` adds all that are left. */
export async function setRoles(app: App, roles: Record<string, string | string[] | true>) {
  const unused = app.page.getByRole('listbox', { name: 'Unused columns' })
  const search = field(app, 'Search columns')
  for (const [role, names] of Object.entries(roles)) {
    if (names === true) await button(app, 'Add all unused columns').click()
    for (const name of names === true ? [] : [names].flat()) {
      await search.fill(name)
      await unused.getByRole('option', { name, exact: true }).click()
      await button(app, `Move to ${role}`).click()
    }
    await search.fill('')
  }
}

/** Unfolds a group of options. */
export const unfold = ({ page }: App, title: string) =>
  page.getByRole('button', { name: new RegExp(`^${title}`), expanded: false }).click()

/** Picks a name in a field that searches among names. */
export async function pickName(app: App, label: string, name: string) {
  await app.page.getByRole('combobox', { name: label, exact: true }).fill(name)
  await app.page.locator('.name-picker-list').getByRole('option', { name, exact: true }).click()
}

/** Presses Run if the work waits for it, and fails with the window's own message if the work fails. */
export async function waitForResults(app: App): Promise<Locator> {
  const settled = app.page.locator('[data-status][aria-busy=false]:not([data-status=idle])')
  const status = await settled.getAttribute('data-status', { timeout: 55_000 })
  if (status === 'failed') throw new Error(await settled.getByRole('alert').innerText())
  if (status === 'done') return settled
  await button(app, 'Run').click()
  return waitForResults(app)
}

/** Adds a section that is computed on demand. */
export async function addSection(app: App, title: string) {
  await pickFromMenu(app, 'Add to results', title)
  const section = app.page.getByRole('region', { name: title, exact: true })
  await section.waitFor()
  await waitForResults(app)
  return section
}

/** The page in view of the table with this id, as one record of text for each row. */
export async function readTable({ page }: App, id: string): Promise<Record<string, string>[]> {
  const [header, ...rows] = await page
    .locator(`[data-table="${id}"] table`)
    .evaluate((table: HTMLTableElement) =>
      Array.from(table.rows, (row) => Array.from(row.cells, (cell) => cell.textContent.trim())),
    )
  return rows.map((row) => Object.fromEntries(row.map((cell, j) => [header[j], cell])))
}

/** The inclusion probability of each coefficient on the first page of its table. */
export const readInclusion = async (app: App) =>
  Object.fromEntries((await readTable(app, 'coefficients')).map((row) => [row.Coefficient, row['P(incl|data)']]))

/** The path of the exported file. `choose` acts in the dialog first. */
export async function exportReport(app: App, format: ExportFormat = 'pdf', choose?: (dialog: Locator) => unknown) {
  await button(app, 'Export report').click()
  const dialog = app.page.getByRole('dialog', { name: 'Export report' })
  await dialog.getByLabel('Format').selectOption({ label: exportFormats[format].label })
  await choose?.(dialog)
  const path = await app.catchSave(() => button(app, 'Export').click())
  await dialog.waitFor({ state: 'detached' })
  return path
}

/** Fails on any serious or critical fault that axe finds in the window as it is now. */
export async function expectAccessible({ page }: App) {
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source)
  const { violations } = await page.evaluate<AxeResults>('axe.run({ resultTypes: ["violations"], preload: false })')
  const faults = violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html}\n${failureSummary}`))
  expect(faults).toEqual([])
}
