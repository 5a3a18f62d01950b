// Writes one declaration file for each entry. Those that tsc writes lose every doc comment of a zod schema, and make
// each `pulumi up` of a TypeScript program work the types out of the schemas again. So inferred types are written out.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, isAbsolute, join, relative, resolve } from "node:path";
import { rollup } from "rollup";
import { dts } from "rollup-plugin-dts";
import ts from "typescript";
import { isInferred, Shapes } from "./types/shapes";

const checkout = resolve(__dirname, "..");
const configFile = join(checkout, "tsconfig.build.json");
const outDir = join(checkout, "dist/types");

function compile(draft: string): ts.Program {
  const config: unknown = ts.readConfigFile(configFile, (path) => ts.sys.readFile(path)).config;
  const { fileNames, options } = ts.parseJsonConfigFileContent(config, ts.sys, checkout, { outDir: draft });
  return ts.createProgram(fileNames, options);
}

function inferredTypesIn(node: ts.Node): ts.TypeReferenceNode[] {
  const found = isInferred(node) ? [node] : [];
  node.forEachChild((child) => void found.push(...inferredTypesIn(child)));
  return found;
}

function emitWithPlainTypes(program: ts.Program, draft: string): void {
  const checker = program.getTypeChecker();
  const shapes = new Shapes(checker, ({ fileName }) => moduleName(checkout, fileName));
  const { diagnostics } = program.emit(undefined, (path, text, _bom, _onError, sources = []) => {
    const shapesModule = moduleName(dirname(path), join(draft, "shapes"));
    const originals = sources.flatMap(({ fileName }) => program.getSourceFile(fileName) ?? []);
    for (const node of originals.flatMap(inferredTypesIn).filter((each) => text.includes(each.getText()))) {
      const schema = node.getText().replace(/.* |>/g, "");
      const name = shapes.nameOf(checker.getTypeFromTypeNode(node), schema);
      text = text.replaceAll(node.getText(), `import("${shapesModule}").${name}`);
    }
    ts.sys.writeFile(path, text);
  });
  if (diagnostics.length > 0) throw new Error(ts.formatDiagnostics(diagnostics, ts.createCompilerHost({})));
  writeFileSync(join(draft, "shapes.d.ts"), shapes.declarations());
}

function moduleName(from: string, file: string): string {
  return `./${relative(from, file).replaceAll("\\", "/").replace(/\.ts$/, "")}`;
}

/** Keeps only what the entries' exports need. */
async function bundle(entries: string[], draft: string): Promise<void> {
  const texts = await Promise.all(
    entries.map(async (entry) => {
      const build = await rollup({
        input: join(draft, entry),
        external: (id) => !id.startsWith(".") && !isAbsolute(id),
        treeshake: { moduleSideEffects: false },
        plugins: [dts({ compilerOptions: { types: [] } })],
      });
      return [entry, (await build.generate({})).output[0].code] as const;
    }),
  );
  rmSync(outDir, { recursive: true, force: true });
  for (const [entry, text] of texts) ts.sys.writeFile(join(outDir, entry), text);
}

async function main(): Promise<void> {
  const draft = mkdtempSync(join(tmpdir(), "dts-types-"));
  try {
    const program = compile(draft);
    emitWithPlainTypes(program, draft);
    const entries = program.getRootFileNames().map((file) => relative(checkout, file).replace(/\.ts$/, ".d.ts"));
    await bundle(entries, draft);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}

void main();
