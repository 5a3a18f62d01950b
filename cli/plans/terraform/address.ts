/** One step of an address or a reference: `job["crm"]` is the name `job` with the key `"crm"`, quotes included. */
export interface Step {
  name: string;
  key: string | undefined;
}

const STEP = /([^.[\]]+)(?:\[("(?:[^"\\]|\\.)*"|[^\]]*)\])?/g;

export function stepsOf(address: string): Step[] {
  if (!address.includes("[")) return address.split(".").map((name) => ({ name, key: undefined }));
  const steps: Step[] = [];
  // `matchAll` would copy the expression for each of a plan's thousands of addresses.
  for (let match; (match = STEP.exec(address));) steps.push({ name: match[1] ?? "", key: match[2] });
  return steps;
}

export function stepText({ name, key }: Step): string {
  return key === undefined ? name : `${name}[${key}]`;
}
