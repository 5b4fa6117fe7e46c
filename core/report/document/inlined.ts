import { fromBase64 } from '@exodus/bytes/base64.js'

/** The bytes of a file that the bundler has inlined as a data URL. */
export const inlinedBytes = (url: string): Uint8Array => fromBase64(url.slice(url.indexOf(',') + 1))
