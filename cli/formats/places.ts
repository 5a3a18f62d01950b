import { relative, resolve, sep } from "node:path";
import { objectText } from "../../model/overlap";
import type { Finding } from "../../policies/report";
import type { Location } from "../../policies/resource";
import { cached } from "../../policies/collections";
import type { Review } from "../check/review";
import { folderWith } from "../files";

const roots = new Map<string, string>();

/** A file's path from the repository's root, which is how code hosts name it. */
export function repositoryPath(file: string): string {
  const root = cached(roots, process.cwd(), () => folderWith([".git"], ".") ?? process.env.GITHUB_WORKSPACE ?? ".");
  return relative(root, resolve(file)).split(sep).join("/");
}

export function repositoryUri(file: string): string {
  return repositoryPath(file).split("/").map(encodeURIComponent).join("/");
}

export function locationText({ file, line }: Location): string {
  return `${file}:${line}`;
}

/** A finding's line, if it is a migration's rather than the job's. */
export function migrationLine({ location, address }: Finding, { locationOf }: Review): Location | undefined {
  return location === locationOf(address) ? undefined : location;
}

export function objectName({ object }: Pick<Finding, "object">): string | undefined {
  return object && objectText(object) + (object.column === undefined ? "" : `.${object.column}`);
}
