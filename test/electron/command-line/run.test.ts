import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { parseArguments } from '../../../electron/command-line/arguments'
import { analysisFile, marginalia } from '../../support/command-line'
import { examplePath, scratchFolder } from '../../support/folders'
import { readPdf } from '../../support/read-pdf'
import { writeProblem } from '../../support/simulate'

const folder = scratchFolder()
const hald = { data: 'hald.csv', analysis: 'linear', response: 'y' }
copyFileSync(examplePath('hald.csv'), join(folder, 'hald.csv'))
writeFileSync(join(folder, 'empty.csv'), '')
writeFileSync(join(folder, 'broken.json'), '{\n"data": hald.csv\n}')
writeFileSync(join(folder, 'windows.json'), String.raw`{"data": "C:\Users\hald.csv"}`)
writeFileSync(join(folder, 'deep.json'), `{"data": ${'['.repeat(20_000)}${']'.repeat(20_000)}}`)
writeFileSync(join(folder, 'broken.marginalia'), 'x,y')

test('paths are relative to the analysis file, which may be in UTF-16', () => {
  const path = join(folder, 'notepad.json')
  writeFileSync(path, `\ufeff${JSON.stringify({ ...hald, predict: 'hald.csv' })}`, 'utf16le')
  const { status, stdout, stderr } = marginalia(['run', path])
  expect([status, stderr]).toEqual([0, ''])
  const { rowsUsed, models, predictions } = JSON.parse(stdout)
  expect([rowsUsed, models[0].terms, predictions.length]).toEqual([13, ['x1', 'x2'], 13])
})

test('a column’s own missing code holds in a second file', () => {
  writeFileSync(join(folder, 'coded.csv'), 'x1,x2,x3,x4\n7,26,6,60\n-999,29,15,52')
  const analysis = { ...hald, import: { missingIn: [['x1', '-999']] }, predict: 'coded.csv' }
  const { predictions } = JSON.parse(marginalia(['run', analysisFile(analysis, folder)]).stdout)
  expect(predictions.map(({ mean }) => mean)).toEqual([expect.any(Number), null])
})

test('the notes say what was left out of a second file', () => {
  writeFileSync(join(folder, 'totalled.csv'), 'batch,x1,x2,x3,x4\na,7,26,6,60\nb,1,29,15,52\nTotal,8,55,21,112')
  const { predictions, notes } = JSON.parse(
    marginalia(['run', analysisFile({ ...hald, predict: 'totalled.csv' }, folder)]).stdout,
  )
  expect(predictions).toHaveLength(2)
  expect(notes).toContainEqual(expect.stringMatching(/^In the rows to predict: .*left out.*Total/))
})

test('a second file keeps its own decimal mark, and takes the first’s only where it shows none', () => {
  function predicted(rows: string) {
    writeFileSync(join(folder, 'new.csv'), `x1;x2\n${rows}`)
    const analysis = {
      ...hald,
      data: 'commas.csv',
      predictors: ['x1', 'x2'],
      import: { decimal: ',' },
      predict: 'new.csv',
    }
    return JSON.parse(marginalia(['run', analysisFile(analysis, folder)]).stdout).predictions[0].mean
  }
  writeFileSync(
    join(folder, 'commas.csv'),
    readFileSync(examplePath('hald.csv'), 'utf8').replaceAll(',', ';').replaceAll('.', ','),
  )
  expect(predicted('7.125;26.5')).toBe(predicted('7,125;26,500'))
})

test('the notation that was detected in the first file settles a second that is too short to show its own', () => {
  const rows = [13, 14, 16, 19, 23, 28].map((day, i) => `${day}/01/2024\t${(i * i) % 5}.5\t${day + (i % 2)}`)
  writeFileSync(join(folder, 'dated.txt'), ['day\tx\ty', ...rows].join('\n'))
  function predicted(row: string) {
    writeFileSync(join(folder, 'new.txt'), `day\tx\n${row}`)
    const analysis = { ...hald, data: 'dated.txt', predict: 'new.txt' }
    return JSON.parse(marginalia(['run', analysisFile(analysis, folder)]).stdout).predictions[0].mean
  }
  expect(predicted('01/02/2024\t1.125')).toBe(predicted('2024-02-01\t1.1250'))
})

test.each([
  ['enumeration', { n: 60, p: 24 }, { analysis: 'linear', search: 'exact' }],
  ['sampling', { n: 60, p: 14 }, { analysis: 'linear', search: 'sampled', targetError: 0.02 }],
  ['a Gaussian process', { n: 60, p: 5 }, { analysis: 'gp' }],
])('%s gives the same digits on any number of threads', (_, size, settings) => {
  const { data, predict } = writeProblem('friedman', { ...size, test: 5 })
  const file = analysisFile({ data, predict, response: 'y', ...settings })
  const [one, three] = ['1', '3'].map((threads) => marginalia(['run', file, '--threads', threads]).stdout)
  expect(JSON.parse(one).rowsUsed).toBe(60)
  expect(three).toBe(one)
})

test('one run writes every format, into folders that it makes', async () => {
  const out = join(scratchFolder(), 'new')
  const formats = ['pdf', 'docx', 'html', 'xlsx', 'csv'].flatMap((name) => [`--${name}`, join(out, `report.${name}`)])
  const extras = ['--title', 'Setting cement', '--paper', 'letter', '--checks', 'sensitivity']
  expect(marginalia(['run', analysisFile(hald, folder), ...formats, ...extras])).toMatchObject({
    status: 0,
    stderr: '',
  })
  const read = (name: string) => readFileSync(join(out, name))
  const pdf = await readPdf(read('report.pdf'))
  expect(pdf.pages[0]).toMatchObject({ width: 612, text: expect.stringContaining('Setting cement') })
  expect(String(read('report.html'))).toMatch(/SHA-256.*[0-9a-f]{64}/s)
  for (const name of ['report.docx', 'report.xlsx']) expect(read(name).toString('latin1', 0, 2)).toBe('PK')
  expect(readdirSync(join(out, 'report.csv')).join()).toMatch(/coefficients\.csv.*sensitivity/)
})

test.each([
  ['no such file', null, ['missing.json'], /missing\.json.*does not exist/],
  ['a folder', null, ['.'], /not a file/],
  ['broken JSON', null, ['broken.json'], /broken\.json is not valid JSON/],
  ['a Windows path', null, ['windows.json'], /write \/ for each backslash/],
  ['deep nesting', null, ['deep.json'], /“data” is \[+…/],
  ['an impossible path', { data: 'a\0b' }, [], /cannot be a file’s name/],
  ['a spreadsheet', null, ['hald.csv'], /hald\.csv.*Give an analysis file/],
  ['a damaged project', null, ['broken.marginalia'], /not a Marginalia project/],
  ['an unknown field', { respnse: 'y' }, [], /unknown field, “respnse”/],
  ['a field that objects inherit', { ['__proto__']: 1 }, [], /unknown field, “__proto__”/],
  ['an unknown value', { prior: { kind: 'flat' } }, [], /“prior\.kind” is “flat”.*zellner-siow/],
  ['missing data', { data: 'gone.csv' }, [], /gone\.csv.*does not exist/],
  ['empty data', { data: 'empty.csv' }, [], /empty\.csv/],
  ['an unknown column', { response: 'heat' }, [], /heat/],
  ['an option for no column', { import: { types: [['x9', 'label']] } }, [], /“import\.types” names “x9”/],
  ['no response', { response: undefined }, [], /response/],
  ['a step that does not apply', { prepare: [{ step: 'rename', column: 'x9', name: 'z' }] }, [], /x9/],
  ['an unknown paper', {}, ['--pdf', 'a.pdf', '--paper', 'a3'], /“a3”.*“a4”, “letter”/],
  ['an unknown check', {}, ['--pdf', 'a.pdf', '--checks', 'luck'], /no check “luck”.*sensitivity/],
  ['a report over its own data', {}, ['--pdf', 'hald.csv'], /would be overwritten/],
  ['a report inside a file', {}, ['--pdf', 'hald.csv/a.pdf'], /hald\.csv cannot be written/],
])('%s gives status 2 and one plain line', (_, changes, args, message) => {
  const file = changes ? [analysisFile({ ...hald, ...changes }, folder)] : []
  const { status, stdout, stderr } = marginalia(['run', ...file, ...args], { cwd: folder })
  expect([status, stdout]).toEqual([2, ''])
  expect(stderr).toMatch(message)
  expect(stderr).toMatch(/^.+\n$/)
})

test.each([
  [['run'], 'Name the analysis file'],
  [['run', 'a', 'b'], 'Give one file'],
  [['run', 'a', '--pdf'], '--pdf'],
  [['run', 'a', '--pdf', '--csv', 'b'], '--pdf'],
  [['run', 'a', '--pdf', 'b', '--html', './b'], 'b is named for two formats'],
  [['run', 'a', '--pfd', 'b'], '--pfd'],
  [['run', 'a', '--threads', '0'], 'from 1 to 256'],
  [['run', 'a', '--threads', '1.5'], 'whole number'],
  [['run', 'a', '--checks', 'all'], 'Add --pdf'],
  [['--port', '70000'], '--port is “70000”'],
  [['analysis.json'], 'marginalia run analysis.json'],
])('the arguments %j are refused', (args, message) => {
  expect(() => parseArguments(args)).toThrow(expect.objectContaining({ name: 'InputError' }))
  expect(() => parseArguments(args)).toThrow(message)
})
