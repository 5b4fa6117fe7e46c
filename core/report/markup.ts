const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' }

/** Without the control characters and lone surrogates that XML forbids and no font draws. Line breaks and tabs stay. */
export const printable = (text: string): string => text.replace(/(?![\n\t])[\p{Cc}\p{Cs}\ufffe\uffff]/gu, '')

/** For text and for attributes in double quotes, in HTML and in XML. */
export const escapeMarkup = (text: string): string =>
  printable(text).replace(/[&<>"]/g, (character) => ENTITIES[character])
