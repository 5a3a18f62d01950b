// Makes a checkout ready to run. Plain JavaScript, because nothing is installed yet when it first runs.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

process.chdir(join(fileURLToPath(import.meta.url), "../.."));

const installRecord = "node_modules/.package-lock.json";
const typesRecord = "node_modules/.types-built-from";
const readJson = (file) => JSON.parse(readFileSync(file, "utf8"));

/** Prints to standard error only, as standard output belongs to the command that follows. */
function step(title, command) {
  console.error(`[setup] ${title}`);
  const { status } = spawnSync(command, { shell: true, stdio: ["ignore", 2, 2] });
  if (status === 0) return;
  console.error(`[setup] Failed: ${command}`);
  process.exit(1);
}

function installMatchesLock() {
  if (!existsSync(installRecord)) return false;
  const installed = readJson(installRecord).packages;
  return Object.entries(readJson("package-lock.json").packages).every(
    ([path, { version, optional }]) => path === "" || optional || installed[path]?.version === version,
  );
}

function hashOfSources() {
  const sources = readJson("tsconfig.json")
    .include.filter(existsSync)
    .flatMap((path) =>
      path.endsWith(".ts") ? path : readdirSync(path, { recursive: true }).map((file) => join(path, file)),
    )
    .filter((file) => file.endsWith(".ts"));
  const hash = createHash("sha256");
  for (const file of ["package-lock.json", "tsconfig.json", "tsconfig.build.json", ...sources.sort()]) {
    hash.update(file).update(readFileSync(file));
  }
  return hash.digest("hex");
}

const installFlags = "--include=dev --ignore-scripts --no-audit --no-fund --loglevel=error";
if (!existsSync("node_modules")) step("Installing dependencies", `npm ci ${installFlags}`);
else if (!installMatchesLock()) step("Updating dependencies", `npm install --no-save ${installFlags}`);

step("Building", "npm run --silent build:js");

const sources = hashOfSources();
if (!existsSync("dist/types") || !existsSync(typesRecord) || readFileSync(typesRecord, "utf8") !== sources) {
  step("Building type declarations", "npm run --silent build:types");
  writeFileSync(typesRecord, sources);
}
