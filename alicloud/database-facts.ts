import type { Endpoint } from "../model/endpoints";
import type { ServerFacts } from "../model/facts/server";
import type { Cloud } from "./cloud";

export interface Reading {
  facts: ServerFacts;
  /** Why some facts are missing: one message for each call that failed. */
  failures: string[];
}

export function readServerFacts(_cloud: Cloud, endpoint: Endpoint): Promise<Reading> {
  return Promise.resolve({ facts: {}, failures: [`${endpoint.kind} cannot be read yet.`] });
}
