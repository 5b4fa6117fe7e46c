const sources = import.meta.glob<string>('../../docs/*.md', { query: '?raw', import: 'default', eager: true })
const pictures = import.meta.glob<string>('../../docs/images/*', { query: '?url', import: 'default', eager: true })

/** The pages that an analyst wants first. The others follow by name. */
const ORDER = [
  'first-analysis',
  'data',
  'choosing-a-prior',
  'checks',
  'predictions',
  'compare',
  'james-stein',
  'reports',
  'projects',
  'coming-from-jasp',
  'methods-linear',
  'methods-gp',
  'methods-gp-selection',
  'methods-gp-compression',
  'command-line',
]

export interface HelpPage {
  id: string
  title: string
  markdown: string
}

const rank = ({ id }: HelpPage): number => (ORDER.includes(id) ? ORDER.indexOf(id) : ORDER.length)

export const pages: HelpPage[] = Object.entries(sources)
  .map(([path, markdown]) => {
    const id = path.slice('../../docs/'.length, -'.md'.length)
    return { id, title: /^# (.+)/m.exec(markdown)?.[1] ?? id, markdown }
  })
  .sort((a, b) => rank(a) - rank(b))

export const pictureUrl = (path: string): string | undefined => pictures[`../../docs/${path}`]
