export { readDump, type Inspection } from "./dump";
export { readMigrations } from "./migrations";
