import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { createRandom } from '../../core/numeric/random'
import { analysisFile, marginalia } from '../support/command-line'
import {
  addSection,
  button,
  expectAccessible,
  field,
  openFile,
  pickName,
  readInclusion,
  readTable,
  setRoles,
  unfold,
  waitForResults,
} from './steps'
import { type App, describeApp, scratchFolder } from './support'

/** A survey with a text factor, a coded factor, weights and a gap. */
function writeSurvey() {
  const random = createRandom(3)
  const rows = Array.from({ length: 90 }, (_, i) => {
    const [age, sleep, diet, sport] = [20 + random.integer(50), random.normal(), random.normal(), random.normal()]
    const score = 0.03 * age + (i % 3 === 1 ? 0.8 : 0) + 0.25 * sleep + random.normal()
    return [['East', 'North', 'West'][i % 3], 1 + (i % 4), i === 7 ? '' : age, sleep, diet, sport, 1 + (i % 2), score]
  })
  const path = join(scratchFolder(), 'survey.csv')
  writeFileSync(path, ['region,grade,age,sleep,diet,sport,weight,score', ...rows].join('\n'))
  return path
}

async function expectSameAsCommandLine(app: App, analysis: object) {
  const { coefficients, models } = JSON.parse(marginalia(['run', analysisFile(analysis)]).stdout)
  await waitForResults(app)
  const shown = await readTable(app, 'coefficients')
  expect(shown.map((row) => row.Coefficient)).toEqual(coefficients.map(({ name }) => name))
  shown.forEach((row, j) =>
    expect(Number(row.Mean.replace('−', '-').replace(/\s×.*/, 'e-9'))).toBeCloseTo(coefficients[j].mean, 2),
  )
  expect(Number((await readTable(app, 'models'))[0]['P(M|data)'])).toBeCloseTo(models[0].probability, 2.9)
}

describeApp(
  'The design of a linear model',
  (launch) => {
    test('is set by its controls, undone step by step, and checked against other priors', async () => {
      const app = await launch()
      const data = writeSurvey()
      await openFile(app, data)
      await setRoles(app, { Response: 'score', Weights: 'weight', Predictors: true })

      await unfold(app, 'Factors')
      await pickName(app, 'Treat numbers as categories', 'grade')
      await field(app, 'Reference level of region').selectOption('North')
      await field(app, 'Reference level of grade').selectOption('3')
      const factorModel = {
        ...{ analysis: 'linear', data, response: 'score', weights: 'weight', factors: ['grade'] },
        references: { region: 'North', grade: 3 },
      }
      await expectSameAsCommandLine(app, factorModel)
      const inclusion = await readInclusion(app)
      expect(Object.keys(inclusion)).toEqual(expect.arrayContaining(['region=East', 'region=West', 'grade=1']))
      await app.page
        .getByRole('region', { name: 'Finding' })
        .getByText(/89 (of 90 )?rows/)
        .waitFor()

      await unfold(app, 'Interactions')
      for (const name of ['region', 'sleep']) await pickName(app, 'Predictors to cross', name)
      await button(app, 'Add interaction').click()
      await unfold(app, 'Polynomial terms')
      await field(app, 'Degree of sleep').selectOption('Quadratic')
      await unfold(app, 'Groups')
      await pickName(app, 'New group', 'diet')
      await pickName(app, 'Predictors in Group 1', 'sport')
      await unfold(app, 'Forced terms')
      await pickName(app, 'Keep in every model', 'age')
      await unfold(app, 'Search')
      await field(app, 'Largest model').fill('3')
      await field(app, 'Largest model').press('Enter')
      await button(app, 'JASP’s defaults').click()
      await expectSameAsCommandLine(app, {
        ...factorModel,
        ...{ interactions: [['region', 'sleep']], polynomials: { sleep: 2 }, always: ['age'], maxSize: 3 },
        ...{ prior: { kind: 'zellner-siow', scale: 0.354 }, alwaysPrior: 'g' },
        groups: [{ name: 'Group 1', predictors: ['diet', 'sport'] }],
      })
      await expectAccessible(app)

      const designed = await readInclusion(app)
      for (const [command, expected] of [
        ['Undo', inclusion],
        ['Redo', designed],
      ] as const) {
        for (let step = 0; step < 7; step++) await button(app, command).click()
        await waitForResults(app)
        expect(await readInclusion(app)).toEqual(expected)
      }

      await button(app, 'Recommended').click()
      await addSection(app, 'Prior sensitivity')
      const sensitivity = await readTable(app, 'sensitivity-g')
      await field(app, 'Prior on coefficients').selectOption('hyper-g')
      await waitForResults(app)
      expect(sensitivity.find(({ Term }) => Term === 'sleep')!['Hyper-g']).toBe((await readInclusion(app)).sleep)

      await button(app, 'Remove Prior sensitivity').click()
      await field(app, 'Prior on coefficients').selectOption('fixed')
      expect(await field(app, 'g').inputValue()).toBe('89')
      await field(app, 'Target error of sampling').fill('0.004')
      await app.page.getByText('Sampled', { exact: true }).click()
      await waitForResults(app)
      expect((await readTable(app, 'convergence'))[0]).toMatchObject({ Target: '0.004', 'Target met': 'Yes' })

      await unfold(app, 'Informed prior mean')
      await app.page.getByLabel('Centre the prior on expected coefficients').check()
      await field(app, 'Prior mean of sleep').fill('0.25')
      await app.page.keyboard.press('Enter')
      await waitForResults(app)
      const informed = await readTable(app, 'prior-mean')
      expect(informed.find(({ Coefficient }) => Coefficient === 'sleep')!['Prior mean']).toBe('0.25')
      expect(app.errors).toEqual([])
    })
  },
  ['Chromium'],
)
