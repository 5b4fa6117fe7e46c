import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { listPackage } from '@electron/asar'
import { flipFuses, FuseV1Options as Fuse, FuseVersion, getCurrentFuseWire } from '@electron/fuses'
import { build } from 'electron-builder'
import { beforeAll, describe, expect, test } from 'vitest'
import { addAnalysis, exportReport, openExample, readTable, waitForResults } from '../e2e/steps'
import { describeApp, scratchFolder } from '../e2e/support'
import { ELECTRON_REQUIRED, electronPath } from '../e2e/support/programs'
import { ROOT } from '../support/folders'
import { readPdf } from '../support/read-pdf'

const [OFF, ON] = ['0', '1'].map((state) => state.charCodeAt(0))

describe.runIf(process.platform === 'linux' && (electronPath || ELECTRON_REQUIRED))('The Linux package', () => {
  const output = scratchFolder()
  const inPackage = (path: string) => join(output, 'linux-unpacked', path)
  const executable = inPackage('marginalia')

  beforeAll(async () => {
    const electronDist = dirname(electronPath!)
    const electronVersion = readFileSync(join(electronDist, 'version'), 'utf8').trim()
    // Setting a fuse that the runtime lacks is an error.
    const hasLastFuse = Fuse.GrantFileProtocolExtraPrivileges in (await getCurrentFuseWire(electronPath!))
    const settings = readFileSync(join(ROOT, 'electron-builder.yml'), 'utf8')
    const copy = join(output, 'electron-builder.yml')
    writeFileSync(copy, hasLastFuse ? settings : settings.replace(/^ +grantFileProtocol.*/m, ''))
    const config = { extends: copy, electronDist, electronVersion, directories: { output } }
    await build({ projectDir: ROOT, linux: ['dir'], publish: 'never', config })
  }, 300_000)

  test('holds the built app and its notices, and no development file', () => {
    const files = listPackage(inPackage('resources/app.asar'), { isPack: false })
    expect(files).toEqual(expect.arrayContaining(['/dist/icon.png', '/dist/node/worker.cjs', '/examples/hald.csv']))
    expect(files.filter((path) => !/^\/(dist|examples|package\.json)/.test(path) || /\.(ts|map)$/.test(path))).toEqual(
      [],
    )
    expect(readFileSync(inPackage('resources/licences/node/THIRD-PARTY-NOTICES.txt'), 'utf8')).toContain('papaparse')
    expect(existsSync(inPackage('resources/LICENSE'))).toBe(true)
  })

  test('has its fuses set', async () => {
    expect(await getCurrentFuseWire(executable)).toMatchObject({
      [Fuse.RunAsNode]: OFF,
      [Fuse.EnableNodeOptionsEnvironmentVariable]: OFF,
      [Fuse.EnableNodeCliInspectArguments]: OFF,
      [Fuse.EnableEmbeddedAsarIntegrityValidation]: ON,
      [Fuse.OnlyLoadAppFromAsar]: ON,
    })
  })

  describeApp(
    'when started',
    (launch) =>
      test('runs a linear and a Gaussian-process analysis, and exports them as a PDF', async () => {
        // The tests answer native dialogs through the debugger, which one fuse shuts out.
        await flipFuses(executable, { version: FuseVersion.V1, [Fuse.EnableNodeCliInspectArguments]: true })
        const app = await launch({ executable })
        await openExample(app, 'Hald')
        expect(Object.values((await readTable(app, 'models'))[0]).join()).toMatch(/x1.+x2/)
        await addAnalysis(app, 'Gaussian process')
        await waitForResults(app)
        const { text } = await readPdf(readFileSync(await exportReport(app)))
        expect(text).toContain('Zellner-Siow')
        expect(text).toContain('Matérn')
        expect(app.errors).toEqual([])
      }),
    ['Electron'],
  )
})
