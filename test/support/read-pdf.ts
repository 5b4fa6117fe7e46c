import { getDocumentProxy } from 'unpdf'

/** A PDF as another program reads it. Positions are in points from a page's lower left corner. */
export async function readPdf(bytes: Uint8Array) {
  const pdf = await getDocumentProxy(new Uint8Array(bytes))
  const pages = []
  for (let number = 1; number <= pdf.numPages; number++) {
    const page = await pdf.getPage(number)
    const { items } = await page.getTextContent()
    const pieces = items
      .filter((item) => item.str.trim())
      .map(({ str, width, transform }) => ({
        text: str,
        width,
        x: transform[4],
        y: transform[5],
        level: !transform[1],
      }))
    const text = items.map((item) => item.str + (item.hasEOL ? '\n' : '')).join('')
    pages.push({ width: page.view[2], height: page.view[3], pieces, text })
  }
  const [{ info }, outline] = [await pdf.getMetadata(), await pdf.getOutline()]
  await pdf.destroy()
  return { pages, info, outline, text: pages.map((page) => page.text).join('\n') }
}
