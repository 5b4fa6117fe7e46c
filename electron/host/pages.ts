import { readFile } from 'node:fs/promises'
import { extname, join } from 'node:path'

const TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.woff2': 'font/woff2',
}

/** Only the names that the build makes, so that no path can climb out of its folder. */
const BUILT_FILE = /^(index\.html|assets\/\w[\w.-]*)$/

const contentSecurityPolicy = (connect: string): string =>
  [
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data: blob:",
    "font-src 'self'",
    `connect-src ${connect}`,
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join('; ')

/** One of the window's files, with the headers that confine it. `connect` is what it may connect to. */
export async function pageFile(
  appFolder: string,
  path: string,
  connect = "'none'",
): Promise<{ body: Buffer<ArrayBuffer>; headers: Record<string, string> } | undefined> {
  const name = path || 'index.html'
  const body = BUILT_FILE.test(name) && (await readFile(join(appFolder, 'dist/renderer', name)).catch(() => {}))
  if (!body) return undefined
  const headers = {
    'Content-Type': TYPES[extname(name)] ?? 'application/octet-stream',
    'Content-Security-Policy': contentSecurityPolicy(connect),
    'X-Content-Type-Options': 'nosniff',
    'Referrer-Policy': 'no-referrer',
  }
  return { body, headers }
}
