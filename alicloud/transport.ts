import * as http from "node:http";
import * as https from "node:https";
import { isObject } from "../model/json";
import type { Keys } from "./credentials";
import type { Reply } from "./reply";

export interface Request {
  endpoint: string;
  version: string;
  action: string;
  /** Lists are flattened to `Tag.1.Key`. Anything else must be text already. */
  params: Record<string, unknown>;
  keys: Keys;
  timeoutMs: number;
}

/** The part of pop-core that we use; its own typings omit the second argument, which exposes the HTTP status. */
type RpcClient = new (
  config: Keys & { endpoint: string; apiVersion: string },
  verbose: true,
) => {
  request(action: string, params: object, options: object): Promise<[unknown, { response: { statusCode: number } }]>;
};

const agents = { http: new http.Agent({ keepAlive: true }), https: new https.Agent({ keepAlive: true }) };

/** pop-core throws some replies. Its JSON parser also refuses any key that contains "constructor", but keeps the text. */
function replyIn(thrown: unknown): Reply | undefined {
  if (!isObject(thrown)) return undefined;
  if ("entry" in thrown) {
    return { status: (thrown.entry as { response: { statusCode: number } }).response.statusCode, body: thrown.data };
  }
  if (thrown.name !== "SyntaxError") return undefined;
  try {
    return { status: 200, body: JSON.parse(String(thrown.text)) };
  } catch {
    throw new Error("the reply was not JSON");
  }
}

/** Sends one signed request. Throws only when no reply could be read. */
export async function send({ endpoint, version, action, params, keys, timeoutMs }: Request): Promise<Reply> {
  const { RPCClient } = (await import("@alicloud/pop-core")) as unknown as { RPCClient: RpcClient };
  const client = new RPCClient({ ...keys, endpoint, apiVersion: version }, true);
  const agent = endpoint.startsWith("https:") ? agents.https : agents.http;
  try {
    // With any other method, or this one in lower case, the parameters go in the URL, and from there into errors.
    const [body, entry] = await client.request(action, params, { method: "POST", timeout: timeoutMs, agent });
    return { status: entry.response.statusCode, body };
  } catch (thrown) {
    const reply = replyIn(thrown);
    if (reply) return reply;
    throw thrown;
  }
}
