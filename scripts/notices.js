import { readdirSync, readFileSync } from 'node:fs'
import { join, resolve } from 'node:path'

const PACKAGE_FOLDER = /^[^\0].*[\\/]node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/
const LEGAL_FILE = /^(licen[cs]e|copying|notice)/i

function noticeOf(folder) {
  const { name, version, license, repository } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'))
  const texts = readdirSync(folder)
    .filter((file) => LEGAL_FILE.test(file))
    .map((file) => readFileSync(join(folder, file), 'utf8').trim())
  const source = repository?.url ?? repository ?? `the npm package ${name}`
  return [`${name} ${version}\nLicence: ${license}\nSource: ${source}`, ...texts].join('\n\n')
}

/** Vite plugin: lists the libraries in a bundle with their licences. Vite's own list leaves out those of fonts. */
export function notices() {
  return {
    name: 'notices',
    generateBundle(_, bundle) {
      const { root } = this.environment.config
      const sources = Object.values(bundle).flatMap(
        (file) => file.moduleIds ?? file.originalFileNames.map((name) => resolve(root, name)),
      )
      const folders = new Set(sources.flatMap((path) => PACKAGE_FOLDER.exec(path)?.[0] ?? []))
      const parts = ['Marginalia includes the software and fonts below.', ...new Set([...folders].sort().map(noticeOf))]
      const source = `${parts.join(`\n\n${'-'.repeat(80)}\n\n`)}\n`
      this.emitFile({ type: 'asset', fileName: 'THIRD-PARTY-NOTICES.txt', source })
    },
  }
}
