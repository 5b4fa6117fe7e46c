import { expect, test } from 'vitest'
import { readTable } from '../../../core/data/import/read'
import { inlineRuntime } from '../../../core/runtime'
import { read } from './support'

/** A file of one line over and over, which is never held whole. */
function endless(line: string, size: number) {
  const bytes = Buffer.from(line.repeat(Math.ceil(2 ** 21 / line.length)))
  const source = {
    name: 'huge.csv',
    size,
    checksum: '',
    furthest: 0,
    read(offset: number, length: number) {
      source.furthest = Math.max(source.furthest, offset)
      return bytes.subarray(offset % line.length).subarray(0, length)
    },
  }
  return source
}

test.each([
  ['1,2\n', 6e9, '5 GB', 0],
  [`${'1,'.repeat(999)}1\n`, 4e9, '250,000,000 cells', 6e8],
  ['text', 4e9, '20,000,000 characters in a row', 3e7],
])('a text file past a limit is refused before its end (%#)', async (line, size, limit, most) => {
  const source = endless(line, size)
  await expect(readTable(source, {}, inlineRuntime())).rejects.toThrow(`huge.csv is too large: the limit is ${limit}`)
  expect(source.furthest).toBeLessThanOrEqual(most)
})

test('too many columns are refused', async () => {
  await expect(read(`${'1,'.repeat(100_000)}1\n`.repeat(2))).rejects.toThrow('100,000 columns')
})

test('reading reports progress, and can be stopped there', async () => {
  const stopAtHalf = inlineRuntime((_, share = 0) => {
    if (share > 0.5) throw new Error('Stopped.')
  })
  await expect(readTable(endless('1.5,2\n', 6 * 2 ** 19), {}, stopAtHalf)).rejects.toThrow('Stopped.')
})
