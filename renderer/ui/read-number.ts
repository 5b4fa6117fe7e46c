export interface NumberLimits {
  min?: number
  max?: number
  /** Exclusive bounds. */
  above?: number
  below?: number
  integer?: boolean
}

const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i
const THOUSANDS_OR_DECIMAL = /^[+-]?[1-9]\d{0,2},\d{3}$/

function describe({ min, max, above, below, integer }: NumberLimits): string {
  const bounds = [
    min !== undefined && `at least ${min}`,
    above !== undefined && `above ${above}`,
    max !== undefined && `at most ${max}`,
    below !== undefined && `below ${below}`,
  ].filter(Boolean)
  return `Enter a ${integer ? 'whole ' : ''}number${bounds.length ? `: ${bounds.join(' and ')}` : ''}.`
}

/** The number that the user typed, with a decimal point or comma, or what to type instead. */
export function readNumber(typed: string, limits: NumberLimits): { value: number } | { error: string } {
  const text = typed.trim().replace('−', '-')
  const pointed = text.replace(',', '.')
  if (THOUSANDS_OR_DECIMAL.test(text)) return { error: `Write ${text.replace(',', '')} or ${pointed}.` }
  const value = DECIMAL.test(pointed) ? Number(pointed) : NaN
  const { min = -Infinity, max = Infinity, above = -Infinity, below = Infinity, integer } = limits
  const fits = value >= min && value <= max && value > above && value < below
  return fits && (!integer || Number.isSafeInteger(value)) ? { value } : { error: describe(limits) }
}
