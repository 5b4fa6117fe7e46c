import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { marginalia, startServing } from '../../support/command-line'
import { examplePath, ROOT, scratchFolder } from '../../support/folders'

/** The environment of a desktop whose Electron is this shell script, and which has no browser to open. */
function desktopWith(script: string) {
  const folder = scratchFolder()
  writeFileSync(join(folder, 'electron'), `#!/bin/sh\n${script}\n`, { mode: 0o755 })
  return { DISPLAY: ':1000', PATH: folder, ELECTRON_OVERRIDE_DIST_PATH: folder, MARGINALIA_HOME: folder }
}

describe.runIf(process.platform === 'linux')('On Linux, marginalia', () => {
  test('starts Electron with the app and the file', () => {
    const env = desktopWith('echo "$@" > "$MARGINALIA_HOME/arguments"')
    const outcome = marginalia(['--no-sandbox', 'hald.csv'], { cwd: examplePath(''), env })
    expect(outcome).toMatchObject({ status: 0, stdout: '', stderr: '' })
    const given = readFileSync(join(env.MARGINALIA_HOME, 'arguments'), 'utf8')
    expect(given).toBe(`--no-sandbox ${ROOT} ${examplePath('hald.csv')}\n`)
  })

  test.each([
    ['There is no display', { DISPLAY: '', WAYLAND_DISPLAY: '' }],
    ['Electron could not start', {}],
  ])('says “%s” in a line, and serves the app instead', async (reason, changes) => {
    const server = await startServing(['--no-sandbox'], { ...desktopWith('exit 1'), ...changes })
    onTestFinished(() => server.stop())
    expect(server.line).toBe(`${reason}, so Marginalia is in your browser at ${server.address} (Ctrl+C stops it)`)
    expect(await (await fetch(server.address)).text()).toContain('<title>Marginalia')
  })
})

test('a mistyped file is refused before anything opens', () => {
  expect(marginalia(['hlad.csv'])).toMatchObject({ status: 2, stderr: expect.stringContaining('hlad.csv') })
})
