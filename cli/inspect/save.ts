import { setTimeout as sleep } from "node:timers/promises";
import { lock } from "proper-lockfile";
import { messageOf, UserError } from "../../model/errors";
import { emptyFactsFile, maxFactsFileBytes, readerRevision } from "../../model/facts/file";
import { formatFactsFile } from "../../model/facts/format";
import { withEntries } from "../../model/facts/update";
import { loadFacts } from "../../policies/estate/file";
import { writeText } from "../files";
import { timeText } from "../wording";
import type { Reading } from "./reading";

/** Parsing the largest file blocks the process for many seconds, and its lock must not look abandoned meanwhile. */
const abandonedAfterMs = 60_000;
const retryMs = 100;

/** Adds readings to the file. It is locked from reading to writing, so that two runs at once keep both results. */
export async function save(path: string, readings: readonly Reading[]): Promise<void> {
  const release = await lockFile(path);
  try {
    const readAt = timeText(Date.now());
    const before = loadFacts({ path, optional: true })?.file ?? emptyFactsFile;
    const entries = readings.map((reading) => ({ ...reading, readAt, reader: readerRevision }));
    const text = formatFactsFile(withEntries(before, entries));
    if (Buffer.byteLength(text) > maxFactsFileBytes) {
      const limit = `${maxFactsFileBytes / 2 ** 20} MB`;
      throw new UserError(`${path} would be larger than ${limit}. Read fewer databases, with --database.`);
    }
    await writeText(path, text);
  } finally {
    await release();
  }
}

/** The library's own retries would also wait on errors that never pass, such as a folder that does not exist. */
async function lockFile(path: string): Promise<() => Promise<void>> {
  for (;;) {
    try {
      return await lock(path, { realpath: false, stale: abandonedAfterMs });
    } catch (error) {
      const isHeld = (error as NodeJS.ErrnoException).code === "ELOCKED";
      if (!isHeld) throw new UserError(`Cannot write ${path}: ${messageOf(error)}`);
      await sleep(retryMs);
    }
  }
}
