/** These libraries' debug output holds whole requests, tokens and the proxy's password. */
const MUTED = "-httpx:*,-roa,-sign,-https-proxy-agent*";

/** Call before loading or using them. Enabling also rewrites DEBUG, which any copy of `debug` loaded later reads. */
export async function muteDebugOutput(): Promise<void> {
  const wanted = process.env.DEBUG;
  if (!wanted || wanted.endsWith(MUTED)) return;
  const { default: debug } = await import("debug");
  debug.enable(`${wanted},${MUTED}`);
}
