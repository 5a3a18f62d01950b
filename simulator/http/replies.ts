import { randomUUID } from "node:crypto";
import { GatewayError, type Refusal } from "../errors";
import type { Switches } from "../switches";
import type { Route } from "./routes";

export interface Reply {
  status: number;
  headers: Record<string, string>;
  body: string;
}

const CODE_PREFIX = "DTS.Msg.";

export const htmlReply: Reply = {
  status: 502,
  headers: { "content-type": "text/html" },
  body: "<html><head><title>502 Bad Gateway</title></head><body><h1>502 Bad Gateway</h1></body></html>",
};

export function successReply(route: Route, switches: Switches, fields: object): Reply {
  return jsonReply(200, hasEnvelope(route) ? { Success: success(route, switches, true), ...fields } : fields);
}

export function errorReply(route: Route, switches: Switches, error: Refusal): Reply {
  if (route.product !== "dts" || error instanceof GatewayError) return httpErrorReply(error);
  if (switches.errorForm === "success-false" && hasEnvelope(route)) return successFalseReply(route, switches, error);
  return httpErrorReply(error, dtsCode(error, switches), error.status ?? switches.refusalStatus);
}

export function httpErrorReply(error: Refusal, code = error.code, status = error.status ?? 403): Reply {
  const headers = error instanceof GatewayError ? error.headers : {};
  return jsonReply(status, { HostId: "simulator", Code: code, Message: error.message }, headers);
}

export function successFalseReply(route: Route, switches: Switches, error: Refusal): Reply {
  const message = route.action?.envelope
    ? { ErrMessage: error.message }
    : { ErrMessage: "The request failed: %s", DynamicMessage: error.message };
  return jsonReply(200, { Success: success(route, switches, false), ErrCode: dtsCode(error, switches), ...message });
}

function hasEnvelope({ product, action }: Route): boolean {
  return product === "dts" && action?.envelope !== "bare";
}

function success({ action }: Route, switches: Switches, value: boolean): string | boolean {
  return (action?.stringSuccess ?? false) === switches.successTypeSwapped ? value : String(value);
}

function dtsCode({ code }: Refusal, switches: Switches): string {
  return switches.codePrefix && !code.startsWith(CODE_PREFIX) ? CODE_PREFIX + code : code;
}

function jsonReply(status: number, fields: object, headers: Record<string, string> = {}): Reply {
  return {
    status,
    headers: { "content-type": "application/json;charset=utf-8", ...headers },
    body: JSON.stringify({ RequestId: randomUUID().toUpperCase(), ...fields }),
  };
}
