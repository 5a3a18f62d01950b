import { join, relative, resolve } from "node:path";
import ts from "typescript";

export const checkout = resolve(__dirname, "../..");

const parsedFiles = ts.createDocumentRegistry();

/** What a user's tsconfig.json would say. */
export const usersOptions = {
  strict: true,
  target: "es2022",
  module: "node16",
  esModuleInterop: true,
  resolveJsonModule: true,
  skipLibCheck: true,
  types: ["node"],
};

/** An editor with these files open. They need not exist, and the package's name leads to its built declarations. */
export function openInEditor(files: Record<string, string>, compilerOptions: object = usersOptions, root = checkout) {
  const texts = new Map(Object.entries(files).map(([name, text]) => [join(root, name), text]));
  const { options, errors } = ts.convertCompilerOptionsFromJson(compilerOptions, root);
  const read = (path: string) => texts.get(path) ?? ts.sys.readFile(path);
  const service = ts.createLanguageService(
    {
      ...ts.sys,
      useCaseSensitiveFileNames: () => true,
      getCurrentDirectory: () => root,
      getCompilationSettings: () => options,
      getDefaultLibFileName: ts.getDefaultLibFilePath,
      getScriptFileNames: () => [...texts.keys()],
      getScriptVersion: (path) => texts.get(path) ?? "",
      getScriptSnapshot: (path) => ts.ScriptSnapshot.fromString(read(path) ?? ""),
      fileExists: (path) => texts.has(path) || ts.sys.fileExists(path),
      readFile: read,
    },
    parsedFiles,
  );

  function describe({ file, start = 0, messageText }: ts.Diagnostic) {
    const place = file && `${relative(root, file.fileName)}:${file.getLineAndCharacterOfPosition(start).line + 1}`;
    return `${place}: ${ts.flattenDiagnosticMessageText(messageText, "\n")}`;
  }

  function errorsIn(name: string) {
    const path = join(root, name);
    return [...errors, ...service.getSyntacticDiagnostics(path), ...service.getSemanticDiagnostics(path)].map(describe);
  }

  return { service, errorsIn, errors: () => Object.keys(files).flatMap(errorsIn) };
}
