import type { Action } from "../action";
import { dts } from "../dts/product";
import { adb } from "../products/adb";
import { drds } from "../products/drds";
import { elasticsearch } from "../products/elasticsearch";
import { polardb } from "../products/polardb";
import { rds } from "../products/rds";
import { sts } from "../products/sts";
import { actionParameters, type ApiRequest } from "./request";

const products = [dts, polardb, rds, drds, adb, elasticsearch, sts];

export interface Route {
  product: string;
  name: string;
  /** Absent when the simulator does not have it. */
  action: Action | undefined;
  params: Record<string, string>;
}

/** All products share one address here, so the API version tells them apart. */
export function route(request: ApiRequest): Route {
  const version = request.fields.get("Version") ?? request.header("x-acs-version");
  const product = products.find((candidate) => candidate.version === version);
  const { name, params } = product === elasticsearch ? restOperation(request) : rpcOperation(request);
  const action = product && Object.hasOwn(product.actions, name) ? product.actions[name] : undefined;
  return { product: product?.name ?? "unknown", name, action, params: { ...actionParameters(request), ...params } };
}

interface Operation {
  name: string;
  params?: Record<string, string>;
}

function rpcOperation(request: ApiRequest): Operation {
  if (request.path !== "/") return { name: `${request.method} ${request.path}` };
  return { name: request.fields.get("Action") ?? request.header("x-acs-action") ?? "" };
}

function restOperation({ method, path }: ApiRequest): Operation {
  const id = method === "GET" ? /^\/openapi\/instances\/([^/]+)$/.exec(path)?.[1] : undefined;
  return id ? { name: "DescribeInstance", params: { InstanceId: id } } : { name: `${method} ${path}` };
}
