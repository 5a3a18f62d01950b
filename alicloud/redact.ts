function percentEncode(text: string): string {
  return encodeURIComponent(text).replace(/[!'()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`);
}

const escapeJson = (text: string): string => JSON.stringify(text).slice(1, -1);

/** A secret comes back as it is, inside a JSON string such as Reserve, in a form, or in a string to sign, encoded twice. */
function spellings(secret: string): string[] {
  return [secret, escapeJson(secret), escapeJson(escapeJson(secret))].flatMap((text) => [
    text,
    encodeURIComponent(text),
    new URLSearchParams({ "": text }).toString().slice(1),
    percentEncode(text),
    percentEncode(percentEncode(text)),
  ]);
}

export function redact(text: string, secrets: readonly string[]): string {
  const longestFirst = [...new Set(secrets.filter(Boolean).flatMap(spellings))].sort((a, b) => b.length - a.length);
  return longestFirst.reduce((clean, secret) => clean.replaceAll(secret, "[secret]"), text);
}
