const SECRET_NAME =
  /pas+w|passphrase|pwd|secret|private|token|credential|keytab|jaas|(access|client|api|ssl|tls)\W?_?key/i;

/** Whether a field or a Reserve key holds a secret, judging by its name or by the look of its value. */
export function isSecret(key: string, value: unknown): boolean {
  return SECRET_NAME.test(key) || (typeof value === "string" && value.includes("PRIVATE KEY"));
}

/** Every secret string in a JSON value. */
export function secretsIn(value: unknown, within = false): string[] {
  if (typeof value === "string") return within && value !== "" ? [value] : [];
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, item]) => secretsIn(item, within || isSecret(key, item)));
}
