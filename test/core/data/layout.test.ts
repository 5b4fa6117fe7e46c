import { describe, expect, test } from 'vitest'
import { previewImport } from '../../../core/data/import/read'
import { contents, faults, notes, read, sourceOf, types } from './support'

const CLEAN = {
  group: ['a', 'b', 'a', 'b', 'a', 'b'],
  dose: [0.5, 1.25, 2, 4.5, 8, 3.75],
  yield: [10.1, 12, 15.5, 14.25, 20, 9],
}
const HEADER = 'group,dose,yield\n'
const lines = (write: (cells: (string | number)[], i: number) => string) =>
  CLEAN.group.map((group, i) => `${write([group, CLEAN.dose[i], CLEAN.yield[i]], i)}\n`).join('')
const BODY = lines(String)
const TABLE = HEADER + BODY
const withCommas = (cells: (string | number)[]) => cells.join(';').replaceAll('.', ',')

describe('the same table is read from', () => {
  test.each(
    Object.entries({
      'Excel, with a mark and Windows line ends': `\ufeff${TABLE.replaceAll('\n', '\r\n')}`,
      'Excel for an old Mac': TABLE.replaceAll('\n', '\r'),
      'Excel in German': `group;dose;yield\n${lines(withCommas)}`,
      'Excel with unused cells': `${TABLE.replaceAll('\n', ',,\n')},,,,\n,,,,\n`,
      'Excel with a separator line': `sep=;\n${TABLE.replaceAll(',', ';')}`,
      'Google Sheets in French': HEADER + lines((cells) => cells.map((cell) => `"${cell}"`.replace('.', ',')).join()),
      'SPSS with a tab after each row': TABLE.replaceAll(',', '\t').replaceAll('\n', '\t\n'),
      "Python's doubled line ends": TABLE.replaceAll('\n', '\r\r\n'),
      'Excel that took each line for one cell': TABLE.replace(/.+/g, '"$&"'),
      'the same, with unused cells': TABLE.replaceAll('\n', ';;\n'),
      'tabs that align': `group\tdose\tyield\n${lines((cells, i) => cells.join(i % 2 ? '\t' : '\t\t'))}`,
      'spaces and decimal commas': `group dose yield\n${lines(withCommas).replaceAll(';', ' ')}`,
      'a comment between rows': HEADER + lines((cells, i) => (i === 3 ? '# second day\n' : '') + cells),
      'many details': `${'Setting: on\n'.repeat(40)}${TABLE}`,
      'a row of types': `${HEADER}<chr>,<dbl>,<dbl>\n${BODY}`,
      'a closing word': `${TABLE}END\n`,
      'a note with commas': `${TABLE}\nNote: dry, cold, late, small\n`,
      'a DOS program': `${TABLE}\x1a`,
      'aligned columns': `group   dose  yield\n${lines((cells) => cells.map((cell) => String(cell).padStart(6)).join(''))}`,
      'a commented header': `# group dose yield\n${BODY.replaceAll(',', ' ')}`,
      'spaces after commas': `"group", "dose", "yield"\n${BODY.replaceAll(',', ', ')}`,
      'single quotes': TABLE.replace(/[^,\n]+/g, "'$&'"),
      Markdown: `| group | dose | yield |\n|:--|--:|---|\n${lines((cells) => `| ${cells.join(' | ')} |`)}`,
      'a database console': ` group | dose | yield\n-------+------+------\n${lines((cells) => cells.join(' | '))}(6 rows)\n`,
      'a title': `Trial 7, spring; final\n\n${TABLE}`,
      'a padded title': `Trial 7,,\n,,\n${TABLE}`,
      'export details': `Instrument:,XR-7\nRows,6\nDate,2024-03-15\nOperator,Kim\n\n${TABLE}`,
      'export details without a gap': `Rows,6\nVersion,2\n${TABLE}`,
      comments: `# made by sim, version 2\n# seed: 4\n${TABLE}`,
      'an indented table': `,,,\n${TABLE.replace(/^(?=.)/gm, ',')}`,
      units: `${HEADER},mg,t/ha\n${BODY}`,
      'dashes for units': `${HEADER},-,-\n${BODY}`,
      Qualtrics: `${HEADER}Which group?,"How much, in mg?",What did you get?\n"{""ImportId"":""QID1""}","{""ImportId"":""QID2""}","{""ImportId"":""QID3""}"\n${BODY}`,
      SurveyMonkey: `${HEADER}Response,Open-Ended Response,Open-Ended Response\n${BODY}`,
      'joined files': HEADER + lines((cells, i) => (i === 3 ? HEADER : '') + cells),
      'a source line': `${TABLE}\nSource: Ministry of Agriculture,,\n* provisional figures,,\n`,
      'loose remarks': `${TABLE}checked by Kim in May,,\n,see,\n`,
      'a total': `${TABLE}Total,20,80.85\n`,
      'summary rows': `${TABLE}\nMean,3.33,13.5\nSD,2.7,4.0\nn,6,6\n`,
      'a total without a name': `${TABLE},20,80.85\n`,
      'a rounded total in Finnish': `${TABLE}Yhteensä,20.0,80.9\n`,
      'a mean without a name': `${TABLE},${20 / 6},13.475\n`,
      subtotals: `${HEADER}${lines((cells, i) => (i === 3 ? 'North Total,3.75,37.6\n' : '') + cells)}South Total,16.25,43.25\nGrand Total,20,80.85\n`,
    }),
  )('%s', async (_, text) => {
    const table = await read(text)
    expect(contents(table)).toEqual(CLEAN)
    expect(faults(table)).toEqual([])
  })

  test.each(
    Object.entries({
      "R's write.csv": `"","group","dose","yield"\n${lines((cells, i) => `"${i + 1}",${cells}`)}`,
      "R's write.csv2": `"";"group";"dose";"yield"\n${lines((cells, i) => `"${i + 1}";${withCommas(cells)}`)}`,
      "R's write.table": `"group" "dose" "yield"\n${lines((cells, i) => `"${i + 1}" ${cells.join(' ')}`)}`,
      "R's write.table with commas": `"group","dose","yield"\n${lines((cells, i) => `"${i + 1}",${cells}`)}`,
      "R's write.table without quotes": HEADER + lines((cells, i) => `${i + 1},${cells}`),
      "R's console": `  group dose yield\n${lines((cells, i) => `${i + 1}     ${cells.join('  ')}`)}`,
      pandas: `,${HEADER}${lines((cells, i) => `${i},${cells}`)}`,
      'pandas, twice': `Unnamed: 0,${HEADER}${lines((cells, i) => `${i},${cells}`)}`,
    }),
  )('%s, with the row numbers as labels', async (_, text) => {
    const table = await read(text)
    expect(contents(table)).toMatchObject(CLEAN)
    expect(types(table)).toEqual(['label', 'categorical', 'numeric', 'numeric'])
  })
})

describe('no case is lost', () => {
  test.each(
    Object.entries({
      'whose numbers are words': `${HEADER}a,absent,refused\n${BODY}`,
      'whose numbers are dashes': `${HEADER}c,-,-\n${BODY}`,
      'whose numbers are censored': `${HEADER}c,<0.1,<5\n${BODY}`,
      'whose numbers are missing': `${HEADER}c,NA,NA\n${BODY}`,
      'with a long name at the end': `${TABLE}Bosnia and Herzegovina and more,2\n`,
      'with a starred name at the end': `${TABLE}*Smith and Co,2,3\n`,
      'that is named Total but is none': `${HEADER}Total,1,2\n${BODY}`,
      'whose level is Average': `${TABLE.replace('\na,', '\nAverage,')}Average,1,2\n`,
      'that is a sum in one column by chance': `${TABLE}a,20,11\n`,
    }),
  )('%s', async (_, text) => {
    const table = await read(text)
    expect(table.columns.map((column) => column.name)).toEqual(Object.keys(CLEAN))
    expect(table.rowCount).toBe(7)
  })

  test('whose level, sorted last, is Average', async () => {
    expect((await read(`${TABLE}Average,1,2\nAverage,3,5\nAverage,2,7`)).rowCount).toBe(9)
    expect((await read('grade,site,y\nGood,N,1\nPoor,S,2\nGood,S,7\nAverage,N,4')).rowCount).toBe(4)
  })

  test('at the centre of a design', async () => {
    expect((await read('a,b\n1,10\n3,10\n1,20\n3,20\n2,15\n2,15')).rowCount).toBe(6)
  })

  test('and rows keep the numbers that a spreadsheet shows', async () => {
    const table = await read('Title\n\nnote,y\n"two\nlines",1\n\nthird,2\nlast,5')
    expect([...table.sheetRows]).toEqual([4, 6, 7])
    expect(notes(table)).toContain('names are in row 3')
  })
})

describe('names', () => {
  const namesIn = async (text: string) => (await read(text)).columns.map((column) => column.name)

  test.each([
    ['x,,x,x (2)\n1,2,3,4\n5,6,7,9', ['x', 'Column B', 'x (3)', 'x (2)']],
    ['"dose\n(mg)", yield ,__proto__\n1,2,3\n4,5,7', ['dose (mg)', 'yield', '__proto__']],
    ['country,2019,2020,2021\nPeru,1.5,2,3\nChad,2.5,1,7', ['country', '2019', '2020', '2021']],
    ['sample,0.1,0.5,1\nAnn,3,2,1\nBo,4,7,2', ['sample', '0.1', '0.5', '1']],
    ['town name   rain (mm)\nNew York    1.5\nOslo        2.5\nSan Jose    4', ['town name', 'rain (mm)']],
    ['well,10,1\nA1,3,2\nA2,4,7', ['well', '10', '1']],
    ['Ann,1,2\nBo,3,2\nCy,4,7', ['Column A', 'Column B', 'Column C']],
    ['0,1,2,3\n0.5,2,3,1\n4,5,7,2', ['0', '1', '2', '3']],
    ['"a" "b"\n"LEE,K." 1.5 2\n"KIM,J." 2.5 1', ['Column A', 'a', 'b']],
    [',town,y\nAnn,Rome,n.d.\nBo,Oslo,3\nCy,Bern,5\nDi,Lima,2', ['Column A', 'town', 'y']],
    ['Na,K,y\n1,2,3\n4,5,7', ['Na', 'K', 'y']],
    ['weight,m,g\n1,2,3\n4,5,7', ['weight', 'm', 'g']],
    ['height,weight\ncm,kg\n170,60\n180,85', ['height', 'weight']],
    ['Trial of the spring,by Kim Lee\nx,y\n1,2\n4,5', ['x', 'y']],
    ['y\n1,5\n2,25\n3', ['y']],
    ['1.5,7,a\n2.5,3,b\n4,1,a', ['Column A', 'Column B', 'Column C']],
    [
      'id,Before,,After,\n,mean,sd,mean,sd\na,1,2,3,4\nb,5,6,7,9',
      ['id', 'Before mean', 'Before sd', 'After mean', 'After sd'],
    ],
    [
      ',Before,,After,\nid,mean,sd,mean,sd\na,1,2,3,4\nb,5,6,7,9',
      ['id', 'Before mean', 'Before sd', 'After mean', 'After sd'],
    ],
    ['id,Soil,,\n,pH,clay,sand\na,1,2,3\nb,5,6,9', ['id', 'pH', 'clay', 'sand']],
  ])('%j', async (text, names) => {
    expect(await namesIn(text)).toEqual(names)
  })

  test('the last row can be chosen, to keep a total or to drop a second table', async () => {
    expect((await read(`${TABLE}Total,20,80.85`, { lastRow: 8 })).rowCount).toBe(7)
    const two = `${TABLE}\nBy group,,\na,3.5,15.2\nb,3.2,11.8`
    expect(notes(await read(two))).toContain('interrupt the table at row 9')
    expect(contents(await read(two, { lastRow: 7 }))).toEqual(CLEAN)
  })

  test('a row that numbers the columns is no case, and a small table at the side is no variable', async () => {
    const body = lines((cells, i) => `${cells},${i}`)
    expect((await read(`a,b,c,d\n1,2,3,4\n${body}`)).rowCount).toBe(6)
    const beside = await read(`group,dose,yield,,mean\n${lines((cells, i) => `${cells},,${i < 2 ? i : ''}`)}`)
    expect([types(beside).at(-1), notes(beside)]).toEqual(['label', expect.stringContaining('“mean”')])
  })

  test('the header row can be chosen', async () => {
    expect(contents(await read('1,2\n3,4\n5,7', { headerRow: 2 }))).toEqual({ 3: [5], 4: [7] })
    expect(contents(await read('a,b,c\n'.repeat(300) + TABLE, { headerRow: 301 }))).toEqual(CLEAN)
    expect((await read(TABLE, { headerRow: 0 })).rowCount).toBe(7)
  })
})

describe('text', () => {
  test('quotes may hold separators, line ends and quotes, or be mere text', async () => {
    const table = await read('name,y\n"a, ""b""\nc",1\n5" disk,2\n"Big" Jim,3\n"say \\"so\\", then",4')
    expect(contents(table).name).toEqual(['a, "b"\nc', '5" disk', '"Big" Jim', 'say "so", then'])
  })

  test('single quotes count if a name has them, and are text otherwise', async () => {
    const table = await read(`'full name',y\n'O''Neil, "Jo"',1\n'd\\'Arcy',2\nO'Hara,3`)
    expect(contents(table)['full name']).toEqual([`O'Neil, "Jo"`, "d'Arcy", "O'Hara"])
    expect(contents(await read("name,y\n'Gala',1\n'Fuji',2")).name).toEqual(["'Gala'", "'Fuji'"])
  })

  test.each([
    ['UTF-16', Buffer.from('\ufeffGröße\t€\n1\t2\n', 'utf16le'), {}, ['Größe', '€']],
    ['Windows-1252', Buffer.from('Gr\xf6\xdfe;\x80\n1;2\n', 'latin1'), {}, ['Größe', '€']],
    ['Cyrillic', Buffer.from('\xe2\xe5\xf1;y\n1;2\n', 'latin1'), { encoding: 'windows-1251' }, ['вес', 'y']],
    ['Japanese', Buffer.from('\x91\xcc\x8f\x64,y\n1,2\n', 'latin1'), { encoding: 'shift_jis' }, ['体重', 'y']],
  ] as const)('in %s', async (_, bytes, options, names) => {
    expect(Object.keys(contents(await read(bytes, options)))).toEqual(names)
  })

  test('characters, line ends and quoted cells survive the joins between pieces', async () => {
    const name = (i: number) => `é€\n${'𝛃'.repeat(i % 7)}${i}`
    const rows = Array.from({ length: 60_000 }, (_, i) => `"${name(i)}",${i % 97}.5`)
    const { name: names, y } = contents(await read(['name,y', ...rows].join('\r\n')))
    expect(names.every((text, i) => text === name(i) && y[i] === (i % 97) + 0.5)).toBe(true)
    expect(names).toHaveLength(rows.length)
  })
})

describe('a file is refused with its cause', () => {
  test.each([
    ['', 'is empty'],
    [' \n\n', 'is empty'],
    [HEADER, 'no rows of data'],
    [`${TABLE}b,1,5,2\n`, 'Row 8 of file.csv has 4 cells, but the table has 3'],
    ['id,x\n1,2,5\n2,3,5\n3,1,25', 'Row 2 of file.csv has 3 cells'],
    ['a b c\n1 2 3\n4   6\n7 8 9\n1 5 2', 'Row 3 of file.csv has 2 cells'],
    [`${TABLE}"b,1,5\n${BODY}`, 'Row 8 of file.csv opens a quotation mark'],
    ['%PDF-1.7\n1 0 obj', 'not a table'],
    ['[{"a": 1}, {"a": 2}]', 'not a table'],
    ['<stata_dta><header>', 'not a table'],
    ['PK\x03\x04 cut short', 'damaged'],
  ])('%j', async (text, message) => {
    await expect(read(text)).rejects.toMatchObject({ name: 'InputError', message: expect.stringContaining(message) })
  })

  test('random bytes', async () => {
    const bytes = Uint8Array.from({ length: 5000 }, (_, i) => Math.imul(i * i, 2654435761) >>> 24)
    await expect(read(bytes)).rejects.toThrow('not a table')
  })
})

describe('the preview', () => {
  test('shows what was understood and what is in doubt', async () => {
    const preview = await previewImport(sourceOf('Title\nx;y\n0,5;1\n2;?\n3;4\n4;7\n5;8'), {})
    expect(preview).toMatchObject({ separator: ';', headerRow: 2, decimal: ',', rowCount: 5, partial: false })
    expect(preview.rows[1]).toEqual({ sheetRow: 4, cells: ['2', '?'], strays: [1] })
    expect(preview.doubtful).toMatchObject([{ name: 'y', strayCount: 1 }])
  })

  test('keeps the choices open when they give no table', async () => {
    const preview = await previewImport(sourceOf(TABLE), { headerRow: 20 })
    expect(preview).toMatchObject({ separator: ',', problem: expect.stringContaining('Row 20') })
    expect(preview.top[0].cells).toEqual(Object.keys(CLEAN))
  })
})
