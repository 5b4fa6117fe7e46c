import { execFileSync } from 'node:child_process'
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { lexer, type Token, walkTokens } from 'marked'
import { describe, expect, test } from 'vitest'
import { z } from 'zod'
import { analysisSchema } from '../core/analysis/schema'
import { USAGE } from '../electron/command-line/arguments'
import { scripts, version } from '../package.json'
import { CLI } from './support/command-line'
import { examplePath, ROOT, scratchFolder } from './support/folders'

const pages = ['README.md', ...readdirSync(join(ROOT, 'docs')).map((name) => `docs/${name}`)].filter((name) =>
  name.endsWith('.md'),
)
const read = (page: string) => readFileSync(join(ROOT, page), 'utf8')

function tokensOf(page: string, ...types: string[]) {
  const found: Token[] = []
  walkTokens(lexer(read(page)), (token) => void (types.includes(token.type) && found.push(token)))
  return found
}

const anchorsOf = (page: string) =>
  tokensOf(page, 'heading').map(({ text }) =>
    text
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  )

describe.each(pages)('%s', (page) => {
  test('names only pages, pictures, source files and scripts that exist', () => {
    const links = tokensOf(page, 'link', 'image').filter(({ href }) => !/^https?:/.test(href))
    const broken = links.filter(({ href }) => {
      const [file, anchor] = href.split('#')
      const target = file ? join(dirname(page), file) : page
      return !existsSync(join(ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor))
    })
    expect(broken.map(({ href }) => href)).toEqual([])
    const paths = read(page).match(/(?<=`)(core|electron|renderer|scripts|test|\.ci|\.github)\/[\w./-]+(?=`)/g) ?? []
    expect(paths.filter((path) => !existsSync(join(ROOT, path)))).toEqual([])
    expect(Object.keys(scripts)).toEqual(expect.arrayContaining(read(page).match(/(?<=npm run (-s )?)\w[\w:]*/g) ?? []))
    for (const file of read(page).match(/marginalia-\S+\.tgz/g) ?? []) expect(file).toBe(`marginalia-${version}.tgz`)
  })

  const blocks = tokensOf(page, 'code')
  const commands = blocks
    .filter(({ lang }) => lang === 'sh')
    .flatMap(({ text }) => text.match(/(?<=^(npx )?marginalia )run .*/gm) ?? [])

  // A block that opens with a language and a name, as in “json crime.json”, is a file that the page's commands can use.
  if (process.platform !== 'win32' && commands.length > 0) {
    test.each(commands)('marginalia %s', (command) => {
      const cwd = scratchFolder()
      cpSync(examplePath(''), join(cwd, 'examples'), { recursive: true })
      for (const { lang, text } of blocks) {
        const name = lang?.split(' ')[1]
        if (name) writeFileSync(join(cwd, name), text)
      }
      const printed = execFileSync('sh', ['-c', `"$0" "$1" ${command}`, process.execPath, CLI], { cwd })
      expect(JSON.parse(String(printed)).rowsUsed).toBeGreaterThan(0)
      for (const output of command.match(/(?<=--(pdf|docx|html|xlsx|csv) )\S+/g) ?? []) {
        expect(existsSync(join(cwd, output))).toBe(true)
      }
    })
  }
})

test('the command line’s page has every option, field, prior and kernel', () => {
  const kinds = z.toJSONSchema(analysisSchema, { io: 'input', unrepresentable: 'any' }).oneOf!
  const fields = kinds.flatMap(({ properties }) => Object.keys(properties))
  const choices = JSON.stringify(kinds).match(/(?<="const":")[^"]+/g)!
  const page = read('docs/command-line.md')
  expect([...fields, ...choices].filter((name) => !page.includes(`\`${name}\``))).toEqual([])
  expect(USAGE.match(/--[a-z-]+/g)!.filter((option) => !page.includes(option))).toEqual([])
})
