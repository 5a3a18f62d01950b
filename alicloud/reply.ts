import * as z from "zod";
import type { Failure } from "./errors";

/** An HTTP reply whose body was JSON. */
export interface Reply {
  status: number;
  body: unknown;
}

/** A text field of a reply, which the service may leave out, blank or null, or send as a number. */
export const optionalText = z
  .union([z.string(), z.number(), z.boolean()])
  .nullish()
  .transform((value) => (value === null || value === undefined || value === "" ? undefined : String(value)));

const envelope = z.object({
  Code: optionalText,
  Message: optionalText,
  Success: optionalText,
  ErrCode: optionalText,
  ErrMessage: optionalText,
  DynamicMessage: optionalText,
});

const BREAKDOWN = /^(ServiceUnavailable|InternalError|UnknownError|SQLExecuteError|CheckJobFailed\.ServerUnAvailable)/;

/** Errors come as an HTTP error with `Code`, or as HTTP 200 with `Success` false. A good reply may have a `Code` too. */
export function failureIn({ status, body }: Reply): Failure | undefined {
  const fields = envelope.safeParse(body).data;
  if (!fields) return { code: "UnreadableReply", message: `HTTP ${status} without a JSON object`, uncertain: true };

  const badCode = /^(200|ok|success)$/i.test(fields.Code ?? "200") ? undefined : fields.Code;
  if (status < 400 && !badCode && fields.Success?.toLowerCase() !== "false") return undefined;

  const named = (fields.ErrCode ?? badCode)?.replace(/^DTS\.Msg\./, "");
  const message = (fields.ErrMessage ?? fields.Message ?? "no reason was given").replace(
    "%s",
    () => fields.DynamicMessage ?? "",
  );
  const throttled = named?.includes("Throttling") ?? false;
  return {
    code: named ?? `HTTP ${status}`,
    message,
    uncertain: !throttled && (status >= 500 || !named || BREAKDOWN.test(named)),
  };
}
