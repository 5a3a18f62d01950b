import { join, relative, resolve } from "node:path";
import { unescape as unescapePath } from "node:querystring";
import * as z from "zod";
import { secretTexts } from "../../../alicloud/redact";
import { isObject } from "../../../model/json";
import { isRelevant, otherResource, SECRET, type Location, type Resource } from "../../../policies/resource";
import { folderWith } from "../../files";
import { deeper } from "../limits";
import { opaqueObject } from "../shapes";

export const PROJECT_FILES = ["Pulumi.yaml", "Pulumi.yml", "Pulumi.json"];

const position = { sourcePosition: z.string().optional() };

/** One resource, as previews and exports both show it. */
export const resourceState = z.object({
  urn: z.string(),
  type: z.string(),
  id: z.string().optional(),
  inputs: opaqueObject.optional(),
  outputs: opaqueObject.optional(),
  propertyDependencies: z.record(z.string(), z.array(z.string()).nullable()).optional(),
  /** Read with `.get`, and so not the stack's. */
  external: z.boolean().optional(),
  /** Replaced already, and waiting to be deleted. */
  delete: z.boolean().optional(),
  retainOnDelete: z.boolean().optional(),
  stackTrace: z.array(z.object(position)).optional(),
  ...position,
});

type ResourceState = z.infer<typeof resourceState>;

const SIGNATURE_KEY = "4dabf18193072939515e22adb298388d";
const SECRET_SIGNATURE = "1b47061264138c4ac30d75fd1eb44270";

/** A secret is an envelope, which holds JSON text if the plan was saved with `--show-secrets`. It is added to `secrets`. */
function unwrap(value: unknown, depth: number, secrets: string[]): unknown {
  if (Array.isArray(value)) return value.map((item) => unwrap(item, deeper(depth), secrets));
  if (!isObject(value)) return value;
  if (value[SIGNATURE_KEY] === SECRET_SIGNATURE) {
    if (typeof value.plaintext !== "string") return SECRET;
    const plain = unwrap(JSON.parse(value.plaintext), deeper(depth), []);
    for (const text of secretTexts(plain)) secrets.push(text);
    return plain;
  }
  // A copy by spread is quick, and keeps a key such as `__proto__`.
  const fields = { ...value };
  for (const key of Object.keys(fields)) {
    if (fields[key] === null) Reflect.deleteProperty(fields, key);
    else fields[key] = unwrap(fields[key], deeper(depth), secrets);
  }
  return fields;
}

function withoutEngineKeys(stored: Record<string, unknown>, secrets: string[] = []): Resource["props"] {
  const { __provider, __defaults, __internal, ...props } = stored;
  return unwrap(props, 0, secrets) as Resource["props"];
}

function propsOf({ inputs = {} }: ResourceState, secrets?: string[]): Resource["props"] {
  return withoutEngineKeys(inputs, secrets);
}

/** The innermost call in the user's own code. For a dynamic resource, `sourcePosition` is in its class. */
function locationOf({ sourcePosition, stackTrace = [] }: ResourceState, project: string): Location | undefined {
  for (const frame of [...stackTrace, { sourcePosition }]) {
    const [, path, line] = /^project:\/\/\/(.+)#(\d+)/.exec(frame.sourcePosition ?? "") ?? [];
    if (path === undefined || path.includes("node_modules/")) continue;
    const file = resolve(project, unescapePath(path));
    // A linked copy of this package is under no node_modules.
    if (file !== join(__dirname, "index.js")) return { file: relative(".", file), line: Number(line) };
  }
  return undefined;
}

/** `id` is that of the resource in the cloud, if it stays. `before` is its state today, if it has one. */
type ResourceMaker = (
  state: ResourceState,
  id: string | undefined,
  before: ResourceState | undefined,
  isLeftAlone: boolean,
) => Resource;

export function resourceMaker(folders: readonly string[]): ResourceMaker {
  const project = folders.map((folder) => folderWith(PROJECT_FILES, folder)).find(Boolean) ?? ".";
  return (state, id, before, isLeftAlone) => {
    const dependencies = (): Resource["dependencies"] =>
      Object.fromEntries(Object.entries(state.propertyDependencies ?? {}).map(([input, urns]) => [input, urns ?? []]));
    if (!isRelevant(state) || state.external) return otherResource(state.urn, dependencies);
    const secrets: string[] = [];
    const props = propsOf(state, secrets);
    return {
      type: state.type,
      name: state.urn.split("::").slice(3).join("::"),
      address: state.urn,
      props,
      before: id === undefined ? undefined : isLeftAlone ? props : before && propsOf(before),
      dependencies: dependencies(),
      id,
      isNew: id === undefined,
      outputs: before?.outputs && withoutEngineKeys(before.outputs),
      secrets,
      location: locationOf(state, project),
    };
  };
}
