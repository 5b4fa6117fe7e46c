import type { Axis, Figure } from './figure'
import { listNames } from './format'

const describeAxis = ({ label, categories }: Axis): string | undefined =>
  label ?? (categories && listNames(categories, 5))

/** A figure's accessible name. Its numbers are in the section's tables. */
export function describeFigure({ title, x, y, layers }: Figure): string {
  const axes = [describeAxis(y), describeAxis(x)].filter(Boolean).join(' against ')
  const series = listNames([...new Set(layers.flatMap(({ label }) => label ?? []))])
  return `${[title, axes && `Chart of ${axes}`, series && `It shows ${series}`].filter(Boolean).join('. ')}.`
}
