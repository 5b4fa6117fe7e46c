import { createHash, timingSafeEqual } from 'node:crypto'
import type { IncomingMessage } from 'node:http'

/** On any port, since a tunnel from another computer may use its own. Any other name may be a rebinding attack. */
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/

const digest = (text: string): Buffer => createHash('sha256').update(text).digest()

/**
 * The rest of a request's path after `/token/`, if the request has the token, is addressed to loopback and comes from
 * the app's own page. A browser names the origin on every request that can change something.
 */
export function admittedPath(
  { url = '', method, headers }: Pick<IncomingMessage, 'url' | 'method' | 'headers'>,
  token: string,
): string | undefined {
  const { host = '', origin, upgrade } = headers
  const onlyReads = method === 'GET' && upgrade === undefined
  const ownOrigin = origin === undefined ? onlyReads : origin === `http://${host}`
  const [, given, path] = /^\/([^/]*)\/([^?]*)/.exec(url) ?? []
  const hasToken = given !== undefined && timingSafeEqual(digest(given), digest(token))
  return LOOPBACK_HOST.test(host) && ownOrigin && hasToken ? path : undefined
}
