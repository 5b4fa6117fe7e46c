import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { basename, join } from 'node:path'

const FOLDERS: Partial<Record<NodeJS.Platform, string[]>> = {
  win32: [
    join(process.env.WINDIR ?? 'C:\\Windows', 'Fonts'),
    join(homedir(), 'AppData', 'Local', 'Microsoft', 'Windows', 'Fonts'),
  ],
  darwin: ['/System/Library/Fonts', '/Library/Fonts', join(homedir(), 'Library', 'Fonts')],
}
const UNIX_FOLDERS = ['/usr/share/fonts', '/usr/local/share/fonts', join(homedir(), '.local', 'share', 'fonts')]

/** Regular sans-serif faces of wide coverage come first, so that a search seldom reads more than a few files. */
const PREFERRED = [
  /^(DejaVuSans|segoeui|seguisym|Arial Unicode)\.ttf$/i,
  /^(NotoSansCJK.*-Regular|msyh|YuGothR|malgun|Hiragino Sans GB|AppleSDGothicNeo)\./i,
  /^(NotoSans.*-Regular|Nirmala|LeelawUI)\./i,
]

function preference(path: string): number {
  const rank = PREFERRED.findIndex((pattern) => pattern.test(basename(path)))
  return rank < 0 ? PREFERRED.length : rank
}

export function* systemFonts(): Generator<Uint8Array> {
  const paths = (FOLDERS[process.platform] ?? UNIX_FOLDERS)
    .filter((folder) => existsSync(folder))
    .flatMap((folder) => readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => join(folder, name)))
    .filter((path) => /\.(ttf|otf|ttc)$/i.test(path))
    .sort((a, b) => preference(a) - preference(b) || a.localeCompare(b))
  for (const path of paths) {
    try {
      yield readFileSync(path)
    } catch {
      // A dangling link or a protected file is no reason to lose the report.
    }
  }
}
