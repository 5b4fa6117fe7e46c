// Runs on `npm ci`, on `npm pack`, and when Marginalia is installed from a git URL.
import { execSync } from 'node:child_process'
import { lstatSync, readdirSync, renameSync, unlinkSync } from 'node:fs'
import { join } from 'node:path'

const { npm_config_global, npm_config_location, _PACOTE_NO_PREPARE_: cloneBeingPrepared } = process.env

/**
 * To prepare a git URL, npm clones it and runs `npm install` there, but lets that inherit `--global`. So the clone gets
 * no build tools, and the folder being installed is set aside for a link to the clone, which is then deleted.
 */
function mendGlobalInstall() {
  const packages = execSync('npm root --global', { encoding: 'utf8' }).trim()
  const setAside = readdirSync(packages).find((name) => name.startsWith('.marginalia-'))
  const installed = join(packages, 'marginalia')
  if (setAside && lstatSync(installed).isSymbolicLink()) {
    unlinkSync(installed)
    renameSync(join(packages, setAside), installed)
  }
  execSync('npm ci --global=false --location=project --prefix=. --include=dev --ignore-scripts', { stdio: 'inherit' })
}

// npm runs this again before it packs the clone, and that run builds it.
if (!cloneBeingPrepared) await import('./build.js')
else if (npm_config_global === 'true' || npm_config_location === 'global') mendGlobalInstall()
