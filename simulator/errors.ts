/** An error from a product. DTS's take the form, prefix and default status that the switches choose. */
export class Refusal extends Error {
  constructor(
    readonly code: string,
    message: string,
    readonly status?: number,
  ) {
    super(message);
  }
}

/** An error from the gateway in front of every product: always an HTTP error with a bare code. */
export class GatewayError extends Refusal {
  constructor(
    code: string,
    message: string,
    status = 400,
    readonly headers: Record<string, string> = {},
  ) {
    super(code, message, status);
  }
}

export function invalid(parameter: string, reason: string): Refusal {
  return new Refusal("InvalidParameter", `The parameter ${parameter} is not valid: ${reason}.`, 400);
}

export function missing(parameter: string): Refusal {
  return new Refusal("MissingParameter", `The parameter ${parameter} is required.`, 400);
}

/** For parameters that the metadata calls optional, but that the call at hand cannot do without. */
export function required<Value>(value: Value | undefined, parameter: string): Value {
  if (value === undefined || value === "") throw missing(parameter);
  return value;
}
