import { existsSync } from "node:fs";
import { mkdir, mkdtemp, rename, rm } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";

export const checkout = resolve(__dirname, "../..");

export function cacheHome(): string {
  return process.env.XDG_CACHE_HOME || join(homedir(), ".cache");
}

export function cachePath(name: string): string {
  return join(cacheHome(), "pulumi-alicloud-dts", name);
}

/** Fills a cache folder unless it exists. It appears whole or not at all, so concurrent runs need no lock. */
export async function fillOnce(folder: string, fill: (draft: string) => Promise<void>): Promise<string> {
  if (existsSync(folder)) return folder;
  await mkdir(dirname(folder), { recursive: true });
  const draft = await mkdtemp(`${folder}.draft-`);
  try {
    await fill(draft);
    await rename(draft, folder);
  } catch (error) {
    const anotherRunWon = existsSync(folder);
    if (!anotherRunWon) throw error;
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
  return folder;
}
