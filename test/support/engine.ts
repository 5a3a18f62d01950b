import { Project, type Engine, type ProjectOptions } from "../../scripts/engine";

export type { Project, ProjectOptions, Result, Running } from "../../scripts/engine";

/** What `global-setup.ts` found. */
export type EngineSearch = { engine: Engine } | { engine?: undefined; problem: string };

const search: EngineSearch = JSON.parse(process.env.DTS_TEST_ENGINE!);
const projects: Project[] = [];

afterAll(() => Promise.all(projects.map((project) => project.remove())));

/** A suite that runs the real Pulumi CLI. Without one it is skipped, loudly; with `CI=true` it fails. */
export function describeEngine(name: string, suite: () => void) {
  if (search.engine) {
    describe(name, suite);
  } else if (process.env.CI === "true") {
    test(name, () => Promise.reject(new Error(search.problem)));
  } else {
    process.stderr.write(`\n!!! SKIPPED "${name}". ${search.problem}\n\n`);
    describe.skip(name, suite);
  }
}

/** A project with its stack `dev` initialised. It is removed at the end of the test file, if not before. */
export async function createProject(options: ProjectOptions) {
  if (!search.engine) throw new Error(search.problem);
  const project = await Project.create(search.engine, options);
  projects.push(project);
  return project;
}
