import { spawnSync } from 'node:child_process'

const PYTHON = process.env.PYTHON ?? 'python3'
// Settings that would hold the peers' linear algebra back.
const env = { ...process.env, OPENBLAS_CORETYPE: undefined, OPENBLAS_L2_SIZE: undefined, R_MAX_VSIZE: '4Gb' }

const LANGUAGES = {
  r: { command: 'Rscript', run: '-e', load: (name: string) => `library(${name})` },
  python: { command: PYTHON, run: '-c', load: (name: string) => `import ${name}` },
}

/**
 * A function that runs a script with an installed R package or Python module, and parses the JSON on its last line.
 * If the peer is not installed, it says so and returns nothing. `PYTHON` names another interpreter.
 */
export function peer(language: keyof typeof LANGUAGES, name: string) {
  const { command, run, load } = LANGUAGES[language]
  if (spawnSync(command, [run, load(name)], { env }).status !== 0) {
    return void console.log(`Skipped the peer ${name}, which is not installed.`)
  }
  return (script: string, ...args: (string | number)[]) => {
    const { status, stdout, stderr } = spawnSync(command, [script, ...args.map(String)], { env, encoding: 'utf8' })
    if (status !== 0) throw new Error(`${name} failed: ${stderr}`)
    return JSON.parse(stdout.trim().split('\n').at(-1)!)
  }
}
