/**
 * Node 20 starts to optimize a function so early that a run of about a second takes longer, and twice the processor
 * time. Later versions wait by themselves. Call it late: built-in modules that load after it are compiled afresh.
 */
export function delayOptimizer(): void {
  if (process.versions.node.startsWith("20.")) {
    process.getBuiltinModule("node:v8").setFlagsFromString("--interrupt-budget=700000");
  }
}
