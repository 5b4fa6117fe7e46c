import { DATA_EXTENSIONS, PROJECT_EXTENSION } from '../../core/file-types'

export function pickFile(accept: 'any' | 'data'): Promise<File | null> {
  const extensions = accept === 'any' ? [PROJECT_EXTENSION, ...DATA_EXTENSIONS] : DATA_EXTENSIONS
  const input = document.createElement('input')
  input.type = 'file'
  input.accept = extensions.map((extension) => `.${extension}`).join()
  return new Promise((resolve) => {
    input.addEventListener('change', () => resolve(input.files?.[0] ?? null))
    input.addEventListener('cancel', () => resolve(null))
    input.click()
  })
}

export function download(url: string, name: string): void {
  Object.assign(document.createElement('a'), { href: url, download: name }).click()
}
