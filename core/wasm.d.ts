/** `import kernel from './name.as.ts?wasm'` compiles an AssemblyScript file; see scripts/assemblyscript.js. */
declare module '*?wasm' {
  const compiled: () => WebAssembly.Module
  export default compiled
}

/** As `?wasm`, but the module imports a shared `env.memory`, so that several threads can work on one matrix. */
declare module '*?shared-wasm' {
  const compiled: () => WebAssembly.Module
  export default compiled
}
