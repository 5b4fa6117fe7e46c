import { execFile } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { promisify } from 'node:util'
import { describe, expect, onTestFinished, test } from 'vitest'
import { analysisFile, startServing } from '../support/command-line'
import { examplePath, ROOT, scratchFolder } from '../support/folders'
import { readPdf } from '../support/read-pdf'

/** As in a user's terminal: without what `npm run` adds about this checkout. */
const env = { ...process.env, npm_config_local_prefix: undefined, INIT_CWD: undefined, NODE_ENV: undefined }

const run = async (program: string, args: string[], cwd: string) =>
  (await promisify(execFile)(program, args, { cwd, env })).stdout

const sources = {
  async 'npm pack'(folder: string) {
    const printed = await run('npm', ['pack', '--pack-destination', folder], ROOT)
    return join(folder, printed.trim().split('\n').at(-1)!)
  },
  'a git URL': async () => `git+${pathToFileURL(ROOT)}`,
}

describe.skipIf(process.platform === 'win32')('Installed outside the checkout', () => {
  test.for(Object.entries(sources))(
    'from %s, it runs an analysis and opens the app',
    async ([name, source], { skip }) => {
      skip(name === 'a git URL' && !existsSync(join(ROOT, '.git')), 'This is not a git checkout')
      const folder = scratchFolder()
      await run('npm', ['install', '--global', '--prefix', folder, '--no-audit', await source(folder)], folder)
      const command = join(folder, 'bin/marginalia')
      expect(existsSync(join(folder, 'lib/node_modules/marginalia/node_modules/electron/index.js'))).toBe(true)

      const analysis = analysisFile({ data: examplePath('hald.csv'), analysis: 'linear', response: 'y' }, folder)
      const result = JSON.parse(await run(command, ['run', analysis, '--pdf', 'report.pdf'], folder))
      expect(result.models[0].terms).toEqual(['x1', 'x2'])
      expect((await readPdf(readFileSync(join(folder, 'report.pdf')))).text).toContain('hald.csv')

      const server = await startServing(['--no-open'], { MARGINALIA_HOME: folder }, command)
      onTestFinished(() => server.stop())
      const [, script] = /src="(.*?\.js)"/.exec(await (await fetch(server.address)).text())!
      expect((await fetch(new URL(script, server.address))).status).toBe(200)
    },
  )
})
