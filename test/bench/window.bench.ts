import { readFileSync } from 'node:fs'
import { test } from 'vitest'
import {
  addAnalysis,
  button,
  exportReport,
  field,
  openExample,
  openFile,
  setRoles,
  unfold,
  waitForResults,
} from '../e2e/steps'
import { type App, describeApp } from '../e2e/support'
import { readPdf } from '../support/read-pdf'
import { median, record, writeProblem } from './support'

/** A user looks at the start screen for at least this long, and the host warms up meanwhile. */
const READING_MS = 1500
const OTHER_PRIORS = ['hyper-g', 'hyper-g/n', 'robust', 'fixed', 'empirical-local', 'bic', 'aic']

/** Milliseconds on the page's own clock, from the next `event` to the first frame painted with that status and its charts. */
async function timeToStatus({ page }: App, event: string, status: string, act: () => Promise<unknown>) {
  const timer = await page.evaluateHandle(
    ([event, status]) => ({
      elapsed: new Promise<number>((resolve) => {
        const pane = document.querySelector<HTMLElement>('[data-status]')!
        let start = 0
        addEventListener(event, ({ timeStamp }) => (start = timeStamp), { once: true, capture: true })
        const observer = new MutationObserver(() => {
          if (pane.dataset.status !== status || pane.querySelector('.figure-chart[aria-busy=true]')) return
          observer.disconnect()
          requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)))
        })
        observer.observe(pane, { attributeFilter: ['data-status', 'aria-busy'], subtree: true })
      }),
    }),
    [event, status],
  )
  await act()
  return timer.evaluate(({ elapsed }) => elapsed)
}

/** Starts to watch the page, and gives the function that tells its longest task. The browser reports none under 50 ms. */
async function watchTasks({ page }: App) {
  const durations = await page.evaluateHandle(() => {
    const durations = [50]
    new PerformanceObserver((list) => durations.push(...list.getEntries().map(({ duration }) => duration))).observe({
      type: 'longtask',
    })
    return durations
  })
  return () => durations.evaluate((all) => Math.max(...all))
}

async function readToTheEnd({ page }: App) {
  await page.getByRole('group', { name: 'Sections of the results' }).evaluate(async (pane) => {
    for (let top = 0; top < pane.scrollHeight; top += 300) {
      pane.scrollTop = top
      await new Promise(requestAnimationFrame)
    }
    pane.scrollTop = 0
  })
}

describeApp('Speed of the window', (launch, kind) => {
  test('launch', async () => {
    const seconds = []
    for (let round = 0; round < 3; round++) {
      const start = Date.now()
      const app = await launch()
      await button(app, 'Open a file…').waitFor()
      const painted = await app.page.waitForFunction(() => {
        const [paint] = performance.getEntriesByName('first-contentful-paint')
        return paint && performance.timeOrigin + paint.startTime
      })
      seconds.push(((await painted.jsonValue()) - start) / 1000)
      await app.close()
    }
    record(`${kind}: from launch to the start screen`, median(seconds), 's', { atMost: 1.5 })
  })

  test('US crime', async () => {
    const app = await launch()
    const longestTask = await watchTasks(app)
    await app.page.waitForTimeout(READING_MS)
    await openExample(app, 'US crime')
    const times = []
    for (const prior of OTHER_PRIORS) {
      times.push(
        await timeToStatus(app, 'change', 'done', () => field(app, 'Prior on coefficients').selectOption(prior)),
      )
    }
    record(`${kind}: US crime, from a change of prior to redrawn results`, median(times), 'ms', { atMost: 200 })
    record(`${kind}: the slowest of those ${times.length} priors`, Math.max(...times), 'ms', { atMost: 200 })
    await readToTheEnd(app)
    record(`${kind}: US crime, longest task in the window, at most`, await longestTask(), 'ms', { atMost: 100 })

    for (let copy = 0; copy < 2; copy++) await addAnalysis(app, 'Linear regression')
    await waitForResults(app)
    for (const format of ['pdf', 'docx', 'html', 'xlsx'] as const) {
      let start = 0
      const path = await exportReport(app, format, () => (start = performance.now()))
      const seconds = (performance.now() - start) / 1000
      const size = format === 'pdf' ? ` (${(await readPdf(readFileSync(path))).pages.length} pages)` : ''
      record(`${kind}: export of three analyses as ${format}${size}`, seconds, 's', size ? { atMost: 2 } : {})
    }
  })

  test('Stop', async () => {
    const app = await launch()
    await openFile(app, writeProblem('friedman', { n: 200, p: 36 }).data)
    await unfold(app, 'Search')
    await field(app, 'Exact').check()
    await setRoles(app, { Response: 'y', Predictors: true })
    await button(app, 'Run').click()
    await app.page.getByText(/ left$/).waitFor()
    const stopped = await timeToStatus(app, 'click', 'stopped', () => button(app, 'Stop').click())
    record(`${kind}: from Stop to a window that says so`, stopped, 'ms', { atMost: 200 })
    const cap = field(app, 'Largest model')
    await cap.fill('1')
    const next = await timeToStatus(app, 'change', 'done', () => cap.press('Enter'))
    record(`${kind}: a small analysis straight after Stop`, next, 'ms')
  })

  test('20,000 columns', async () => {
    const app = await launch()
    await openFile(app, writeProblem('sparse-linear', { n: 100, p: 20_000 }).data)
    const longestTask = await watchTasks(app)
    await setRoles(app, { Response: 'y', Predictors: true })
    await field(app, 'Search columns').pressSequentially('x199')
    for (const options of ['Factors', 'Interactions', 'Polynomial terms', 'Forced terms']) await unfold(app, options)
    await field(app, 'Keep in every model').pressSequentially('x199')
    await app.page.keyboard.press('Escape')
    await waitForResults(app)
    await readToTheEnd(app)
    record(`${kind}: 20,000 predictors, longest task in the window, at most`, await longestTask(), 'ms', {
      atMost: 100,
    })
  })
})
