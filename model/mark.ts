const MARKED_NAME = /^(.*)-pulumi-([0-9a-f]{16})$/s;

export function shortHash(parts: unknown[]): string {
  // Not imported, since it is slow to load and most checks hash nothing.
  const { createHash } = process.getBuiltinModule("node:crypto");
  return createHash("sha256").update(JSON.stringify(parts)).digest("hex").slice(0, 8);
}

/** A job's name in DTS ends in its owner's mark, since nothing else can be written before the job is paid for. */
export function markedName(name: string, mark: string): string {
  return `${name}-pulumi-${mark}`;
}

export function splitName(jobName: string): { name: string; mark: string | undefined } {
  const [, name = jobName, mark] = MARKED_NAME.exec(jobName) ?? [];
  return { name, mark };
}

export function hasMark(job: { name: string } | undefined, mark: string | undefined): boolean {
  return mark !== undefined && job !== undefined && job.name.endsWith(markedName("", mark));
}

/** Whether this resource made the job, in this generation or another. Most jobs of a region fail the first test. */
export function isOwnedBy({ name }: { name: string }, owner: string | undefined): boolean {
  return owner !== undefined && name.includes(owner) && (splitName(name).mark?.startsWith(owner) ?? false);
}

/** Whether another resource has adopted the job of this name. A job with no mark was only renamed. */
export function bearsOtherMark(jobName: string, marks: readonly (string | undefined)[]): boolean {
  const { mark } = splitName(jobName);
  return mark !== undefined && !marks.includes(mark);
}
