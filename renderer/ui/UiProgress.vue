<script setup lang="ts">
/** Without a fraction it shows only that work goes on. */
defineProps<{ label: string; fraction?: number }>()
</script>

<template>
  <div
    class="ui-progress"
    role="progressbar"
    :aria-label="label"
    :aria-valuenow="fraction === undefined ? undefined : Math.round(100 * fraction)"
  >
    <div v-if="fraction === undefined" class="bar endless" />
    <div v-else class="bar" :style="{ scale: `${fraction} 1` }" />
  </div>
</template>

<style scoped>
.ui-progress {
  height: 4px;
  overflow: hidden;
  border-radius: 2px;
  background: var(--accent-soft);
}
.bar {
  height: 100%;
  background: var(--accent);
  transform-origin: left;
}
.endless {
  width: 30%;
  /* Still at first, since frames of animation would slow work that is over in a blink. */
  animation: pass 1.4s 300ms ease-in-out infinite backwards;
}
@keyframes pass {
  from {
    translate: -100%;
  }
  to {
    translate: 340%;
  }
}
</style>
