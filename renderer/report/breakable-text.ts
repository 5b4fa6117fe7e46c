import { h, type VNodeChild } from 'vue'
import { unbreakableParts } from '../../core/report/wrap'

/** Text that may wrap where a document's would, such as after the underscores of a long name. */
export default function BreakableText({ text }: { text: string }): VNodeChild {
  if (!/[_:=/]/.test(text)) return text
  return unbreakableParts(text).flatMap((part, k) => (k ? [h('wbr'), part] : part))
}
BreakableText.props = ['text']
