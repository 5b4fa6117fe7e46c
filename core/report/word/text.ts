import {
  BorderStyle,
  type IBorderOptions,
  type IParagraphOptions,
  type IStylesOptions,
  LineRuleType,
  Paragraph,
  ShadingType,
  TextRun,
} from 'docx'
import { COLOURS, STYLES, type TextStyle } from '../document/style'
import { printable } from '../markup'

export type StyleName = keyof typeof STYLES

const FONT = 'Arial'
const PANEL_INDENT = 8

/** Word measures in twentieths of a point. */
export const twips = (points: number): number => Math.round(20 * points)

export const border = (points: number, colour: string, space = 0): IBorderOptions => ({
  style: BorderStyle.SINGLE,
  size: Math.round(8 * points),
  color: colour,
  space,
})

/** Word's own styles where it has one, so that its navigation pane and the user's templates take them up. */
const BUILT_IN: Partial<Record<StyleName, string>> = { title: 'Title', heading1: 'Heading1', heading2: 'Heading2' }
const OWN_NAMES: Partial<Record<StyleName, string>> = {
  byline: 'Subtitle',
  body: 'Body Text',
  finding: 'Finding',
  warning: 'Warning',
  note: 'Note',
  reference: 'Bibliography',
  label: 'caption',
  caption: 'Legend',
  cell: 'Table Text',
  header: 'Table Heading',
  footer: 'footer',
}

const styleId = (name: StyleName): string => BUILT_IN[name] ?? OWN_NAMES[name]!.replace(' ', '')

function definition(
  { size, bold, colour = COLOURS.text, before, after, panel, hanging }: TextStyle,
  extra: object = {},
): object {
  const padding = panel && border(0.25, panel.tint, 5)
  return {
    run: { font: FONT, size: Math.round(2 * size), bold, color: colour },
    paragraph: {
      spacing: {
        before: twips(before),
        after: twips(after),
        line: before + after > 0 ? 276 : 240,
        lineRule: LineRuleType.AUTO,
      },
      ...(hanging && { indent: { left: twips(hanging), hanging: twips(hanging) } }),
      ...(panel && {
        indent: { left: twips(PANEL_INDENT + 2), right: twips(5) },
        shading: { type: ShadingType.CLEAR, fill: panel.tint },
        border: { top: padding, left: border(2, panel.edge, PANEL_INDENT), bottom: padding, right: padding },
      }),
      ...extra,
    },
  }
}

export const wordStyles: IStylesOptions = {
  default: {
    document: { run: { font: FONT, size: 2 * STYLES.body.size, language: { value: 'en-GB' } } },
    title: definition(STYLES.title),
    heading1: definition(STYLES.heading1, { keepNext: true, outlineLevel: 0 }),
    heading2: definition(STYLES.heading2, { keepNext: true, outlineLevel: 1 }),
  },
  paragraphStyles: (Object.keys(OWN_NAMES) as StyleName[]).map((name) => ({
    id: styleId(name),
    name: OWN_NAMES[name],
    basedOn: 'Normal',
    quickFormat: true,
    ...definition(STYLES[name], { keepNext: name === 'label' }),
  })),
}

/** Exponents become Word's superscripts, as not every Arial has all the raised digits. */
function runsOf(text: string, bold?: boolean): TextRun[] {
  return printable(text)
    .split('\n')
    .flatMap((line, lineIndex) =>
      line.split(/(?<=10)([⁻⁰¹²³⁴-⁹]+)/).map((part, k) => {
        const options = k % 2 ? { text: part.normalize('NFKC'), superScript: true } : { text: part }
        return new TextRun({ ...options, bold, break: lineIndex > 0 && k === 0 ? 1 : undefined })
      }),
    )
}

export function paragraph(text: string, style: StyleName, options: IParagraphOptions = {}, bold?: boolean): Paragraph {
  return new Paragraph({ style: styleId(style), children: runsOf(text, bold), ...options })
}
