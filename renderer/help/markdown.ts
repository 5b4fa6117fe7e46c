import { lexer, type MarkedToken, type Token, type Tokens } from 'marked'
import { h, type VNodeChild } from 'vue'
import { pages, pictureUrl } from './pages'

/** A heading's anchor, as GitHub spells it. */
const anchorOf = (heading: string): string =>
  heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, '')
    .replaceAll(' ', '-')

/** Draws Markdown as nodes, never through HTML. `follow` gets links to the manual; other links are only text. */
export function drawMarkdown(markdown: string, follow: (page: string, anchor?: string) => void): VNodeChild[] {
  const drawAll = (tokens: Token[] = []): VNodeChild[] => (tokens as MarkedToken[]).map(draw)

  function drawLink({ href, tokens, text }: Tokens.Link): VNodeChild {
    const [file, anchor] = href.split('#')
    const page = file.replace(/\.md$/, '')
    if (file && !pages.some(({ id }) => id === page)) {
      return [...drawAll(tokens), href.startsWith('http') && href !== text ? ` (${href})` : '']
    }
    const onClick = (event: Event): void => {
      event.preventDefault()
      follow(page, anchor)
    }
    return h('a', { href, onClick }, drawAll(tokens))
  }

  function drawTable({ header, rows }: Tokens.Table): VNodeChild {
    const drawRow = (cells: Tokens.TableCell[]): VNodeChild =>
      h(
        'tr',
        cells.map((cell) => h(cell.header ? 'th' : 'td', { style: { textAlign: cell.align } }, drawAll(cell.tokens))),
      )
    return h('table', [h('thead', [drawRow(header)]), h('tbody', rows.map(drawRow))])
  }

  function draw(token: MarkedToken): VNodeChild {
    switch (token.type) {
      case 'heading':
        return h(`h${token.depth}`, { 'data-anchor': anchorOf(token.text) }, drawAll(token.tokens))
      case 'paragraph':
        return h('p', drawAll(token.tokens))
      case 'blockquote':
      case 'strong':
      case 'em':
      case 'del':
        return h(token.type, drawAll(token.tokens))
      case 'list':
        return h(token.ordered ? 'ol' : 'ul', { start: token.start || undefined }, drawAll(token.items))
      case 'list_item':
        return h('li', drawAll(token.tokens))
      case 'code':
        return h('pre', [h('code', token.text)])
      case 'codespan':
        return h('code', token.text)
      case 'image':
        return h('img', { src: pictureUrl(token.href), alt: token.text })
      case 'link':
        return drawLink(token)
      case 'table':
        return drawTable(token)
      case 'br':
      case 'hr':
        return h(token.type)
      case 'text':
        return token.tokens ? drawAll(token.tokens) : token.text
      case 'escape':
      case 'html':
        return token.text
      default:
        return null
    }
  }

  return drawAll(lexer(markdown))
}
