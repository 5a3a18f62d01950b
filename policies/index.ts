/**
 * DTS's documented limits as CrossGuard policies, for a pack of your own.
 *
 * @packageDocumentation
 */
export { catalogue, type CatalogueEntry } from "./catalogue";
export { dtsPolicies, type PackOptions } from "./crossguard/policies";
export type { Level } from "./rule";
