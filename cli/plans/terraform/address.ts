/** One step of an address or a reference: `job["crm"]` is the name `job` with the key `"crm"`, quotes included. */
export interface Step {
  name: string;
  key: string | undefined;
}

const STEP = /([^.[\]]+)(?:\[("(?:[^"\\]|\\.)*"|[^\]]*)\])?/g;

export function stepsOf(address: string): Step[] {
  return Array.from(address.matchAll(STEP), ([, name = "", key]) => ({ name, key }));
}

export function stepText({ name, key }: Step): string {
  return key === undefined ? name : `${name}[${key}]`;
}
