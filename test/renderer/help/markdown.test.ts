import { expect, test } from 'vitest'
import { createSSRApp } from 'vue'
import { renderToString } from 'vue/server-renderer'
import { drawMarkdown } from '../../../renderer/help/markdown'
import { pages } from '../../../renderer/help/pages'

const html = (markdown) => renderToString(createSSRApp(() => drawMarkdown(markdown, () => {})))

test('markup stays text, and no link leaves the manual', async () => {
  const drawn = await html(
    'a `<b>` <img src=x onerror=go()> [site](https://example.org) ![](https://example.org/a.png)',
  )
  expect(drawn).toContain('<code>&lt;b&gt;</code>')
  expect(drawn).toContain('site (https://example.org)')
  expect(drawn).not.toMatch(/<a |<img src/)
})

test('every picture and link of the manual works in the app', async () => {
  const drawn = new Map(await Promise.all(pages.map(async ({ id, markdown }) => [id, await html(markdown)])))
  expect(drawn.get('first-analysis')).toContain('<img src')
  for (const [id, page] of drawn) {
    expect(page, id).not.toContain('<img alt')
    for (const [, target, anchor] of page.matchAll(/href="(?:([^"#]+)\.md)?#([^"]+)"/g)) {
      expect(drawn.get(target ?? id), `a link in ${id}`).toContain(`data-anchor="${anchor}"`)
    }
  }
})
