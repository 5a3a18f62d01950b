/** Where credentials and the endpoint come from. Both are read when a call is made, so neither is ever stored. */
export interface Settings {
  env: Readonly<Record<string, string | undefined>>;
  /** Pulumi stack configuration by full key, such as `alicloud:accessKey`. */
  config?: (key: string) => string | undefined;
}
