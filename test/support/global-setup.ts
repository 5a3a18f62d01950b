// Runs once, in jest's own process. Test files and all that they start inherit the environment made here.
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import type { Config } from "@jest/types";
import { cacheHome } from "../../scripts/engine/cache";
import { isPersonal } from "../../scripts/engine/environment";
import { findEngine, presentEngine } from "../../scripts/engine/find";
import type { EngineSearch } from "./engine";

function engineTestIsSelected({ rootDir, testPathPatterns }: Config.GlobalConfig) {
  const selection = testPathPatterns.toExecutor({ rootDir });
  return readdirSync(join(rootDir, "test"), { recursive: true, encoding: "utf8" })
    .map((file) => resolve(rootDir, "test", file))
    .filter((file) => file.endsWith(".test.ts") && selection.isMatch(file))
    .some((file) => readFileSync(file, "utf8").includes("describeEngine"));
}

async function searchForEngine(config: Config.GlobalConfig): Promise<EngineSearch> {
  try {
    const engine = await (engineTestIsSelected(config) ? findEngine() : presentEngine());
    return engine ? { engine } : { problem: "No Pulumi engine is set up yet. Run `npm test` once to get one." };
  } catch (error) {
    return { problem: (error as Error).message };
  }
}

/** No test may reach a real account: no keys in the environment, no profile in the home folder, no instance role. */
function hideCredentials() {
  for (const name of Object.keys(process.env).filter(isPersonal)) delete process.env[name];
  process.env.ALIBABA_CLOUD_ECS_METADATA_DISABLED = "true";

  // Caches and npm's settings stay where they are when the home folder moves.
  process.env.XDG_CACHE_HOME = cacheHome();
  process.env.npm_config_cache ??= join(homedir(), ".npm");
  process.env.npm_config_userconfig ??= join(homedir(), ".npmrc");
  const home = mkdtempSync(join(tmpdir(), "dts-home-"));
  process.env.HOME = process.env.USERPROFILE = home;
  process.on("exit", () => rmSync(home, { recursive: true, force: true }));
}

export default async function globalSetup(config: Config.GlobalConfig) {
  process.env.DTS_TEST_ENGINE = JSON.stringify(await searchForEngine(config));
  hideCredentials();
}
