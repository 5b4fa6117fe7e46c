import { h, type VNodeChild } from 'vue'

/** Stands for a word of the sentence more often than for a column. */
const TOO_PLAIN = /^(a|\P{L}*)$/u

const escaped = (name: string): string => name.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')

/** Text and names in turn, starting with text. Only whole words count, and the longest name wins. */
export function splitAtNames(text: string, names: string[]): string[] {
  const present = names.filter((name) => text.includes(name) && !TOO_PLAIN.test(name))
  if (present.length === 0) return [text]
  const choices = present.sort((a, b) => b.length - a.length).map(escaped)
  return text.split(new RegExp(`(?<![\\p{L}\\d_’])((?:${choices.join('|')})(?:\\^\\d)?)(?![\\p{L}\\d_])`, 'u'))
}

/** A sentence in which the columns' names stand out, since many are phrases themselves. */
export default function NamedText({ text, names }: { text: string; names: string[] }): VNodeChild {
  return splitAtNames(text, names).map((part, k) => (k % 2 ? h('b', part) : part))
}
NamedText.props = ['text', 'names']
