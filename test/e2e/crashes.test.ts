import { readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { field, openExample, readTable, unfold, waitForResults } from './steps'
import { type App, describeApp, inMain } from './support'

const title = (app: App) => field(app, 'Title of the analysis')

/** Returns once the change is in the autosave. */
async function retitle(app: App, text: string) {
  await title(app).fill(text)
  await title(app).blur()
  const root = join(app.home, 'autosave')
  await vi.waitFor(
    () => expect(readFileSync(join(root, readdirSync(root)[0], 'document.json'), 'utf8')).toContain(text),
    30_000,
  )
}

describeApp('A crash', (launch, kind) => {
  test('during work loses nothing', async () => {
    const app = await launch()
    await openExample(app, 'US crime')
    await field(app, 'Prior on coefficients').selectOption({ label: 'Robust' })
    await unfold(app, 'Notes')
    await field(app, 'Notes').fill('Ask about Po2')
    await retitle(app, 'Second thoughts')
    await waitForResults(app)
    const before = await readTable(app, 'coefficients')
    await app.kill()

    const again = await launch({ home: app.home })
    await again.page.getByText('Your work has been restored').waitFor()
    await waitForResults(again)
    expect(await title(again).inputValue()).toBe('Second thoughts')
    expect(await again.page.getByRole('button', { name: /^Notes/ }).innerText()).toContain('Ask about Po2')
    expect(await readTable(again, 'coefficients')).toEqual(before)
    expect(again.errors).toEqual([])
  })

  if (kind !== 'Electron') return

  test('during a save leaves the old file whole, and the new work in the autosave', async () => {
    const app = await launch()
    await openExample(app, 'Hald')
    const path = await app.catchSave(() => app.menu!('save'))
    await app.page.getByText('Saved Hald').waitFor()
    const before = readFileSync(path)
    await retitle(app, 'Not saved yet')
    await inMain(
      app.electron!,
      (_, folder: string) =>
        void process.mainModule!.require('node:fs').watch(folder, (event: string) => {
          if (event === 'change') process.kill(process.pid, 'SIGKILL')
        }),
      dirname(path),
    )
    await Promise.all([app.page.waitForEvent('close'), app.menu!('save').catch(() => {})])
    await app.kill()
    expect(readdirSync(dirname(path))).toEqual([expect.stringMatching(/\.draft$/), 'Hald cement.marginalia'])
    expect(readFileSync(path).equals(before)).toBe(true)

    const again = await launch({ home: app.home })
    await waitForResults(again)
    await again.menu!('save')
    await again.page.getByText('Saved Hald').waitFor()
    expect(readFileSync(path, 'latin1')).toContain('Not saved yet')
    expect(readdirSync(dirname(path))).toEqual(['Hald cement.marginalia'])
  })

  test('of a worker is reported, and the same settings run again', async () => {
    const app = await launch()
    await openExample(app, 'Hald')
    await inMain(app.electron!, () => {
      const { prototype } = process.mainModule!.require('node:worker_threads').Worker
      const post = prototype.postMessage
      prototype.postMessage = function (message: { name?: string }) {
        if (message.name !== 'fit') return post.call(this, message)
        prototype.postMessage = post
        this.terminate()
      }
    })
    await field(app, 'Prior on coefficients').selectOption({ label: 'Robust' })
    await app.page.getByText('stopped unexpectedly').waitFor()
    await app.screenshot('crashed-worker')
    await app.menu!('run')
    await app.page.locator('[data-status=done]').waitFor()
    expect(await field(app, 'Prior on coefficients').inputValue()).toBe('robust')
  })
})
