import { useColorMode } from '@vueuse/core'
import { computed } from 'vue'

// Turning transitions off would add a style sheet and restyle the whole page at each change.
const mode = useColorMode({ storageKey: 'theme', disableTransition: false })

/** `light`, `dark`, or `auto` to follow the system. */
export const themeChoice = mode.store
export const isDark = computed(() => mode.state.value === 'dark')
