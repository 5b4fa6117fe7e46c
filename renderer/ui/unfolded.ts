import type { InjectionKey } from 'vue'

/** The titles of the disclosures that are open, for a pane that keeps them so while it is out of view. */
export const UNFOLDED: InjectionKey<Set<string>> = Symbol('unfolded')
