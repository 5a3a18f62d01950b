// Preloaded into untimed runs. Pulumi kills its plugins, so they report as they go and not only at their exit.
const { appendFileSync, readFileSync } = require("node:fs");
const { setInterval } = require("node:timers");

function report() {
  const isOurs = Object.keys(require.cache).some((path) => path.startsWith(process.env.BENCH_DIST));
  // `resourceUsage().maxRSS` would count the parent's memory at the fork.
  const [, kilobytes] = /VmHWM:\s*(\d+)/.exec(readFileSync("/proc/self/status", "utf8"));
  if (isOurs) appendFileSync(process.env.BENCH_PEAKS, `${kilobytes}\n`);
}

setInterval(report, 50).unref();
process.on("exit", report);
