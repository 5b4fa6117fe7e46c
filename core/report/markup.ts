const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' }

/** Without the control characters and lone surrogates that XML forbids and no font draws. Line breaks and tabs stay. */
export const printable = (text: string): string => text.replace(/(?![\n\t])[\p{Cc}\p{Cs}\ufffe\uffff]/gu, '')

/** For text and for attributes in double quotes, in HTML and in XML. */
export const escapeMarkup = (text: string): string =>
  printable(text).replace(/[&<>"]/g, (character) => ENTITIES[character])

type Attributes = Record<string, string | number | false | undefined>

/** An element around `content`, which is markup. Attributes are escaped, and numbers keep two decimals. */
export function element(name: string, attributes: Attributes, content?: string): string {
  const pairs = Object.entries(attributes)
    .filter(([, value]) => value !== undefined && value !== false)
    .map(([key, value]) => ` ${key}="${typeof value === 'number' ? +value.toFixed(2) : escapeMarkup(String(value))}"`)
  return `<${name}${pairs.join('')}${content === undefined ? '/>' : `>${content}</${name}>`}`
}
