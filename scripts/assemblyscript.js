import { createHash } from 'node:crypto'
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync } from 'node:fs'
import { dirname, join } from 'node:path'

const CACHE = join(import.meta.dirname, '../node_modules/.cache/kernels')
const FLAGS = ['-O3', '--noAssert', '--runtime', 'stub', '--enable', 'simd']
const FLAGS_BY_QUERY = {
  wasm: FLAGS,
  'shared-wasm': [...FLAGS, ...'--enable threads --importMemory --sharedMemory --maximumMemory 65536'.split(' ')],
}

/** A kernel may import only the AssemblyScript files beside it, so those decide whether a build is current. */
function sourcesBeside(file) {
  const names = readdirSync(dirname(file)).filter((name) => name.endsWith('.as.ts'))
  return names.map((name) => join(dirname(file), name))
}

async function compile(file, flags) {
  const hash = createHash('sha256').update(flags.join()).update(readFileSync(file))
  for (const source of sourcesBeside(file)) hash.update(readFileSync(source))
  const output = join(CACHE, `${hash.digest('hex')}.wasm`)
  if (!existsSync(output)) {
    mkdirSync(CACHE, { recursive: true })
    const { main } = await import('assemblyscript/asc')
    const draft = `${output}.${process.pid}`
    const { error, stderr } = await main([file, '--outFile', draft, ...flags])
    if (error) throw new Error(stderr.toString())
    renameSync(draft, output)
  }
  return readFileSync(output)
}

/** Vite plugin: an import of `kernel.as.ts?wasm` gives a function that returns the compiled module. */
export function assemblyScript() {
  return {
    name: 'assemblyscript',
    enforce: 'pre',
    async load(id) {
      const [file, query] = id.split('?')
      if (!Object.hasOwn(FLAGS_BY_QUERY, query)) return null
      for (const source of sourcesBeside(file)) this.addWatchFile(source)
      const base64 = (await compile(file, FLAGS_BY_QUERY[query])).toString('base64')
      return `let compiled
export default () => (compiled ??= new WebAssembly.Module(Uint8Array.from(atob('${base64}'), (c) => c.charCodeAt(0))))`
    },
  }
}
