import { readdirSync, statSync } from "node:fs";
import { join, relative } from "node:path";
import { cached } from "../../../policies/collections";
import type { Location } from "../../../policies/resource";
import { readText } from "../../files";
import type { Module, Place } from "./modules";

const MAX_SOURCE_MEGABYTES = 64;
const HEADER = /^\s*(?:resource\s+"?([\w-]+)"?|(module))\s+"?([^\s"{]+)/;

/** The blocks that a folder's .tf files declare, as `type.name` or `module.name`. */
function blocksIn(folder: string): Map<string, Location> {
  const blocks = new Map<string, Location>();
  const names = statSync(folder, { throwIfNoEntry: false })?.isDirectory() ? readdirSync(folder) : [];
  // An override file only amends a block that another file declares. Editors' lock files begin with a dot.
  for (const name of names.filter((each) => /^[^.].*\.tf$/.test(each) && !/(^|_)override\.tf$/.test(each))) {
    const file = relative(".", join(folder, name));
    for (const [index, line] of readText(file, MAX_SOURCE_MEGABYTES).split("\n").entries()) {
      const [, type, module, label] = HEADER.exec(line) ?? [];
      if (label) blocks.set(`${type ?? module ?? ""}.${label}`, { file, line: index + 1 });
    }
  }
  return blocks;
}

/** Finds the line that declares a resource, in the first of `roots` that has it. */
export function lineFinder(roots: readonly string[]): (place: Place) => Location | undefined {
  const folders = new Map<string, Map<string, Location>>();

  const folderOf = ({ caller }: Module, root: string): string | undefined => {
    if (!caller) return root;
    const [above, source = ""] = [folderOf(caller.parent, root), caller.call?.source];
    return above !== undefined && /^\.\.?[/\\]/.test(source) ? join(above, source) : undefined;
  };

  const find = (module: Module, block: string, root: string): Location | undefined => {
    const folder = folderOf(module, root);
    // A module from a registry is not in the pull request, but its call is.
    if (folder === undefined) return module.caller && find(module.caller.parent, `module.${module.caller.name}`, root);
    return cached(folders, folder, () => blocksIn(folder)).get(block);
  };

  return ({ module, name }) =>
    roots.reduce<Location | undefined>((found, root) => found ?? find(module, name, root), undefined);
}
