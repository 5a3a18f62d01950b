import type { Location } from "../../../policies/resource";
import { locationText, repositoryPath, repositoryUri } from "../places";
import { code } from "./escape";

/** A list of at most `most` items, which says how many it leaves out. */
export function bullets<Item>(items: readonly Item[], most: number, text: (item: Item) => string): string {
  const lines = items.slice(0, most).map(text);
  if (items.length > most) lines.push(`… and ${items.length - most} more`);
  return lines.map((line) => `- ${line}`).join("\n");
}

export function table<Item>(
  headings: string[],
  items: readonly Item[],
  most: number,
  cells: (item: Item) => string[],
): string {
  const rows = [headings, headings.map(() => ":--"), ...items.slice(0, most).map(cells)];
  if (items.length > most) rows.push([`… and ${items.length - most} more`]);
  return rows.map((row) => `| ${row.join(" | ")} |`).join("\n");
}

export function folded(summary: string, body: string): string {
  return `<details><summary>${summary}</summary>\n\n${body}\n\n</details>`;
}

/** Where the commit's files are on the web, in a run on GitHub or GitLab. */
function sourceUrl(): string | undefined {
  const { GITHUB_SERVER_URL, GITHUB_REPOSITORY, GITHUB_SHA, CI_PROJECT_URL, CI_COMMIT_SHA } = process.env;
  if (GITHUB_SERVER_URL && GITHUB_REPOSITORY && GITHUB_SHA)
    return `${GITHUB_SERVER_URL}/${GITHUB_REPOSITORY}/blob/${GITHUB_SHA}`;
  return CI_PROJECT_URL && CI_COMMIT_SHA ? `${CI_PROJECT_URL}/-/blob/${CI_COMMIT_SHA}` : undefined;
}

export function lineLink({ file, line }: Location): string {
  const text = code(locationText({ file: repositoryPath(file), line }));
  const url = sourceUrl();
  return url ? `[${text}](<${url}/${repositoryUri(file)}#L${line}>)` : text;
}
