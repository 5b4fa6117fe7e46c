import { readdirSync, readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { examples } from '../../electron/host/examples'
import { requestsOf } from '../../electron/host/project/document'
import { examplePath } from '../support/folders'
import { openHost } from '../support/host'

const { host, session } = openHost()

test.each(examples)('$title opens with finished analyses', async ({ id, title, shape }) => {
  const { document, name, unsaved } = await host.openExample({ id })
  expect([name, unsaved]).toEqual([title, false])
  const { outline } = await host.outline(document)
  expect(shape).toContain(` ${outline.rowCount.toLocaleString('en-GB')} `)
  for (const request of requestsOf(document)) {
    expect(session.workspace.results.atHand(request)).toBeDefined()
    const sections = await host.run(request)
    expect(sections.flatMap(({ error }) => error ?? [])).toEqual([])
    expect(sections[0].blocks).toContainEqual(expect.objectContaining({ style: 'finding' }))
  }
})

test('every data file is an example, and is credited', () => {
  const files = readdirSync(examplePath('')).filter((name) => name.endsWith('.csv'))
  expect(files).toEqual(examples.map(({ id }) => `${id}.csv`).sort())
  for (const name of files) expect(readFileSync(examplePath('CREDITS.md'), 'utf8')).toContain(name)
})
