import { readFile } from "node:fs/promises";
import { homedir } from "node:os";
import { resolve } from "node:path";
import { messageOf, UserError } from "../../model/errors";
import { decodeText } from "../../model/text";

export function fullPath(path: string): string {
  return resolve(path.replace(/^~(?=[/\\])/, () => homedir()));
}

export async function readText(path: string, what: string): Promise<string> {
  const bytes = await readFile(fullPath(path)).catch((error: unknown) => {
    // Without the path, which a token becomes when it is put in the variable that should name its file.
    throw new UserError(`Could not read ${what}: ${messageOf(error).replace(/,.*/s, "")}.`);
  });
  return decodeText(bytes);
}
