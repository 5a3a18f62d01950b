import type { IncomingMessage } from "node:http";
import { GatewayError } from "../errors";

/** Room for the largest DbList, percent-encoded. */
export const MAX_REQUEST_BYTES = 8 * 1024 * 1024;

const PROTOCOL_PARAMETERS = new Set(
  `Action Version Format AccessKeyId SecurityToken Timestamp
   Signature SignatureMethod SignatureNonce SignatureType SignatureVersion`.split(/\s+/),
);

export interface ApiRequest {
  method: string;
  path: string;
  header(name: string): string | undefined;
  headerNames: string[];
  body: Buffer;
  query: URLSearchParams;
  /** The query and the form together: the service takes a parameter from either. */
  fields: Map<string, string>;
}

export async function readRequest(message: IncomingMessage): Promise<ApiRequest> {
  const body = await readBody(message);
  const { pathname, searchParams } = new URL(message.url ?? "/", "http://localhost");
  const isForm = message.headers["content-type"]?.startsWith("application/x-www-form-urlencoded");
  return {
    method: message.method ?? "GET",
    path: pathname,
    header: (name) => message.headersDistinct[name]?.join(","),
    headerNames: Object.keys(message.headers),
    body,
    query: searchParams,
    fields: new Map([...searchParams, ...new URLSearchParams(isForm ? body.toString() : "")]),
  };
}

export function actionParameters(request: ApiRequest): Record<string, string> {
  return Object.fromEntries([...request.fields].filter(([name]) => !PROTOCOL_PARAMETERS.has(name)));
}

async function readBody(message: IncomingMessage): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of message as AsyncIterable<Buffer>) {
    size += chunk.length;
    // The excess is read and dropped, so that the caller gets a reply rather than a reset.
    if (size <= MAX_REQUEST_BYTES) chunks.push(chunk);
  }
  if (size > MAX_REQUEST_BYTES) throw new GatewayError("RequestTooLarge", "The request is over 8 MiB.", 413);
  return Buffer.concat(chunks);
}
