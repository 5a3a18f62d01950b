import { unescape } from "node:querystring";
import { UserError } from "../../model/errors";
import type { Login } from "./connect";

export interface ServerUrl extends Pick<Login, "host" | "port" | "user" | "password"> {
  database?: string;
}

// `new URL` would cut a password at `#`, `/` or `?`, which people paste without encoding.
const shape =
  /^(?:mysql|mariadb):\/\/(?<user>[^:]+?)(?::(?<password>.*))?@(?:\[(?<ipv6>[\w:]+)\]|(?<host>[\w.-]+))(?::(?<port>\d{1,5}))?(?:\/(?<database>[^?@]*))?(?<query>\?[^@]*)?$/is;

/** No message repeats the URL, which may hold a password. */
export function parseServerUrl(url: string): ServerUrl {
  const { user, password, ipv6, host = ipv6, port = "3306", database, query } = shape.exec(url.trim())?.groups ?? {};
  if (user === undefined || host === undefined || Number(port) > 65535) {
    throw new UserError("--mysql takes a URL of the form mysql://USER[:PASSWORD]@HOST[:PORT][/DATABASE].");
  }
  if (query) throw new UserError("The --mysql URL takes no parameters. For TLS, use --ssl-mode and --ssl-ca.");
  return {
    host,
    port: Number(port),
    user: unescape(user),
    ...(password !== undefined && { password: unescape(password) }),
    ...(database && { database: unescape(database) }),
  };
}
