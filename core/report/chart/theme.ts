import { clamp } from '../../numeric/arrays'
import type { Tone } from '../figure'

/** Colours are #rrggbb, so that every writer can read them. */
export interface Theme {
  background: string
  text: string
  faintText: string
  axis: string
  grid: string
  emptyCell: string
  tones: Record<Exclude<Tone, number>, string>
  /** After Okabe and Ito: distinct under each kind of colour blindness. */
  palette: string[]
  /** Stops of the heat maps' colour scales, from low to high. */
  sequential: string[]
  diverging: string[]
}

export const lightTheme: Theme = {
  background: '#ffffff',
  text: '#1d2127',
  faintText: '#555b64',
  axis: '#9a9ea4',
  grid: '#e9e9e6',
  emptyCell: '#f7f7f5',
  tones: { accent: '#1f62ad', muted: '#8a8f97', alert: '#c8500a' },
  palette: ['#1f62ad', '#e69f00', '#009e73', '#cc79a7', '#56b4e9', '#d55e00', '#3b3f4a', '#a39a1c'],
  sequential: ['#f3f8e2', '#a9dbc0', '#4aaac4', '#1f62ad', '#182560'],
  diverging: ['#b5480a', '#eba46b', '#e9e6e3', '#86ade0', '#1a5599'],
}

export const darkTheme: Theme = {
  background: '#1a1c20',
  text: '#e5e7ea',
  faintText: '#a3a9b3',
  axis: '#656b75',
  grid: '#2c2f35',
  emptyCell: '#202328',
  tones: { accent: '#7db4f2', muted: '#8d939d', alert: '#f59a56' },
  palette: ['#7db4f2', '#e69f00', '#2fc296', '#dd8fba', '#a5e0f7', '#f0793a', '#d5d9e2', '#f0e442'],
  sequential: ['#1f2a52', '#1f62ad', '#4aaac4', '#a9dbc0', '#f3f8e2'],
  diverging: ['#f7a869', '#a35c2a', '#33373f', '#3f68ad', '#8fb8fa'],
}

export const toneColour = (theme: Theme, tone: Tone = 'accent'): string =>
  typeof tone === 'number' ? theme.palette[tone % theme.palette.length] : theme.tones[tone]

const hexByte = (value: number): string => Math.round(value).toString(16).padStart(2, '0')

export const translucent = (colour: string, opacity: number): string => colour + hexByte(255 * opacity)

/** The colour at `position`, from 0 to 1, along evenly spaced stops. */
export function colourAt(stops: string[], position: number): string {
  const place = clamp(position, 0, 1) * (stops.length - 1)
  const below = Math.min(stops.length - 2, Math.floor(place))
  const channel = (stop: number, at: number): number => parseInt(stops[stop].slice(at, at + 2), 16)
  const mix = (at: number): number =>
    channel(below, at) + (place - below) * (channel(below + 1, at) - channel(below, at))
  return `#${[1, 3, 5].map((at) => hexByte(mix(at))).join('')}`
}
