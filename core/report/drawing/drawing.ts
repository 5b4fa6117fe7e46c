export interface Box {
  x: number
  y: number
  width: number
  height: number
}

export type PathStep =
  | [command: 'move' | 'line', x: number, y: number]
  | [command: 'circle', x: number, y: number, radius: number]
  | [command: 'close']

export interface Paint {
  /** #rrggbb */
  colour: string
  opacity: number
}

export interface PathShape extends Paint {
  kind: 'path'
  steps: PathStep[]
  /** Absent for a filled path. */
  stroke?: { width: number; dash: number[] }
}

/** One line, anchored on its baseline. */
export interface TextShape extends Paint {
  kind: 'text'
  text: string
  x: number
  y: number
  /** Clockwise, about the anchor. */
  degrees: number
  anchor: 'start' | 'middle' | 'end'
  size: number
  bold: boolean
}

export interface Group {
  kind: 'group'
  shapes: Shape[]
  clip?: Box
  shift?: { x: number; y: number }
}

export type Shape = PathShape | TextShape | Group

/** A vector picture in CSS pixels, from which the SVG and PDF figures are written. */
export interface Drawing {
  width: number
  height: number
  /** What it shows, for those who cannot see it. */
  title: string
  shapes: Shape[]
}

/** To a hundredth of a pixel, which keeps files small. */
export const rounded = (value: number): number => Math.round(value * 100) / 100

function staysWithin(shape: Shape, { x, y, width, height }: Box): boolean {
  const within = (step: PathStep): boolean =>
    step[0] === 'close' ||
    (Math.abs(step[1] - x - width / 2) < width / 2 + 1 && Math.abs(step[2] - y - height / 2) < height / 2 + 1)
  return shape.kind !== 'path' || shape.steps.every(within)
}

/** Clips that cut nothing off make a figure slow to render and awkward to edit. */
export function withoutIdleClips(shapes: Shape[]): Shape[] {
  return shapes.flatMap((shape) => {
    if (shape.kind !== 'group' || !shape.clip) return shape
    const { clip } = shape
    const inner = withoutIdleClips(shape.shapes)
    return inner.every((each) => staysWithin(each, clip)) ? inner : { ...shape, shapes: inner }
  })
}
