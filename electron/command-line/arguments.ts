import { resolve } from 'node:path'
import { parseArgs, type ParseArgsConfig } from 'node:util'
import { InputError } from '../../core/errors'
import type { ExportFormat } from '../../core/report/options'

export const USAGE = `Usage:
  marginalia [FILE]                 Open the app, with a spreadsheet or a project
    --browser                       Serve it to a browser, even if there is a desktop
    --port N                        The port to serve on (default: any free one)
    --no-open                       Print the address without opening a browser
    --no-sandbox                    Start Electron without its sandbox, as it needs under root

  marginalia run FILE               Run an analysis file or a project, and print the result as JSON
    --pdf FILE, --docx FILE, --html FILE, --xlsx FILE
                                    Also write the report in that format
    --csv DIR                       Also write each table of the report into that folder
    --checks all|NAME,NAME          Add optional checks to the report
    --paper a4|letter, --title TEXT, --author TEXT, --notes TEXT
    --threads N                     Threads to compute on (default: one for each core)

  marginalia --help, --version`

const MAX_THREADS = 256
const text = { type: 'string' } as const
const flag = { type: 'boolean' } as const
const FORMAT_OPTIONS = { pdf: text, docx: text, html: text, xlsx: text, csv: text } satisfies Record<
  ExportFormat,
  unknown
>
const RUN_OPTIONS = {
  ...FORMAT_OPTIONS,
  checks: text,
  paper: text,
  title: text,
  author: text,
  notes: text,
  threads: text,
}
const OPEN_OPTIONS = { browser: flag, port: text, 'no-open': flag, 'no-sandbox': flag }

export interface OpenCommand {
  name: 'open'
  file?: string
  browser: boolean
  port: number
  openBrowser: boolean
  sandbox: boolean
}

export interface RunCommand {
  name: 'run'
  file: string
  threads?: number
  exports: { format: ExportFormat; path: string }[]
  checks: string[]
  report: { paper?: string; title?: string; author?: string; notes?: string }
}

function wholeNumber(option: string, value: string | undefined, min: number, max: number): number | undefined {
  if (value === undefined) return undefined
  if (/^\d+$/.test(value) && Number(value) >= min && Number(value) <= max) return Number(value)
  throw new InputError(`--${option} is “${value}”. Give a whole number from ${min} to ${max}.`)
}

function read<Options extends ParseArgsConfig['options']>(
  args: string[],
  options: Options,
): ReturnType<typeof parseArgs<{ options: Options; allowPositionals: true }>> {
  try {
    const parsed = parseArgs({ args, options, allowPositionals: true })
    if (parsed.positionals.length > 1) throw new Error(`Give one file, not “${parsed.positionals.join('” and “')}”`)
    return parsed
  } catch (error) {
    throw new InputError(`${(error as Error).message.split(/\.\s/)[0]}. See marginalia --help.`)
  }
}

function runCommand(args: string[]): RunCommand {
  const { values, positionals } = read(args, RUN_OPTIONS)
  const [file] = positionals
  if (!file) throw new InputError('Name the analysis file or project to run. See marginalia --help.')
  const exports = (Object.keys(FORMAT_OPTIONS) as ExportFormat[]).flatMap((format) => {
    const path = values[format]
    if (path === '') throw new InputError(`--${format} is empty. Give the path to write to.`)
    return path === undefined ? [] : { format, path }
  })
  const twice = exports.find(
    ({ path }, i) => exports.findLastIndex((other) => resolve(other.path) === resolve(path)) > i,
  )
  if (twice) throw new InputError(`${twice.path} is named for two formats. Give each a file of its own.`)
  if (values.checks && exports.length === 0) {
    throw new InputError('--checks adds to a report, and none was asked for. Add --pdf FILE or another format.')
  }
  const { paper, title, author, notes } = values
  return {
    name: 'run',
    file,
    threads: wholeNumber('threads', values.threads, 1, MAX_THREADS),
    exports,
    checks: values.checks?.split(',').map((name) => name.trim()) ?? [],
    report: { paper, title, author, notes },
  }
}

export function parseArguments(args: string[]): OpenCommand | RunCommand | { name: 'help' } | { name: 'version' } {
  if (args.includes('--help') || args.includes('-h')) return { name: 'help' }
  if (args.includes('--version')) return { name: 'version' }
  if (args[0] === 'run') return runCommand(args.slice(1))
  const { values, positionals } = read(args, OPEN_OPTIONS)
  const [file] = positionals
  if (file?.endsWith('.json')) throw new InputError(`The app does not open analysis files. Use: marginalia run ${file}`)
  return {
    name: 'open',
    file,
    browser: Boolean(values.browser || values.port || values['no-open']),
    port: wholeNumber('port', values.port, 0, 65_535) ?? 0,
    openBrowser: !values['no-open'],
    sandbox: !values['no-sandbox'],
  }
}
