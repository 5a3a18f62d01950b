import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";

/** Text as the WHATWG standard decodes it: UTF-8, or the UTF-16 that a byte order mark announces, as PowerShell writes. */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes);
}
