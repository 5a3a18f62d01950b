export { findEngine, type Engine } from "./find";
export { Project, type ProjectOptions, type Result, type Running } from "./project";
