import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64'
import { xoroshiro128plusFromState } from 'pure-rand/generator/xoroshiro128plus'

export interface Random {
  /** On [0, 1). */
  uniform(): number
  normal(): number
  /** From 0 to `count` − 1. */
  integer(count: number): number
}

/** A bijective mix of 32 bits: unscrambled, nearby seeds give nearly the same first draws. */
function scramble(word: number): number {
  const once = Math.imul(word ^ (word >>> 16), 0x85ebca6b)
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35)
  return twice ^ (twice >>> 16)
}

/** A generator for `seed`. Each further number (a chain, a fold) selects an independent stream. */
export function createRandom(seed: number, ...stream: number[]): Random {
  const keys = [seed, Math.floor(seed / 2 ** 32), ...stream]
  const state = [1, 2, 3, 4].map((lane) =>
    keys.reduce((word, key) => scramble(scramble(word + 0x9e3779b9) ^ key), lane),
  )
  const generator = xoroshiro128plusFromState(state)
  const uniform = (): number => uniformFloat64(generator)
  let spare = NaN
  return {
    uniform,
    integer: (count) => Math.floor(uniform() * count),
    normal() {
      const kept = spare
      spare = NaN
      if (!Number.isNaN(kept)) return kept
      const radius = Math.sqrt(-2 * Math.log(1 - uniform()))
      const angle = 2 * Math.PI * uniform()
      spare = radius * Math.sin(angle)
      return radius * Math.cos(angle)
    },
  }
}

/** As a sum of squares, so `df` is whole and the cost grows with it. */
export function chiSquared(df: number, random: Random): number {
  let sum = 0
  for (let k = 0; k < df; k++) sum += random.normal() ** 2
  return sum
}

/** The numbers 0 to `count` − 1 in random order. */
export function permutation(count: number, random: Random): Int32Array {
  const order = new Int32Array(count)
  for (let i = 0; i < count; i++) {
    const j = random.integer(i + 1)
    order[i] = order[j]
    order[j] = i
  }
  return order
}
