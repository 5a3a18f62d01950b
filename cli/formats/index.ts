import type { Review } from "../check/review";
import type { Colors } from "../terminal";

/** Where a report is going. Only a terminal has colours and a width. */
export interface Medium {
  colors: Colors;
  width?: number;
  /** Lists every object, where a format would name the first few. */
  all: boolean;
}

interface Format {
  render: (review: Review, medium: Medium) => string;
}

export const formats = {
  text: () => import("./text.js"),
  json: () => import("./json.js"),
  markdown: () => import("./markdown.js"),
  sarif: () => import("./sarif.js"),
  github: () => import("./github.js"),
} satisfies Record<string, () => Promise<Format>>;

export type FormatName = keyof typeof formats;

export const formatNames = Object.keys(formats) as FormatName[];
