const MAX_MEGABYTES = 500;
const MAX_GROWTH = 12;

export function row(...cells: (string | number)[]): void {
  console.log(`| ${cells.join(" | ")} |`);
}

export function heading(...cells: string[]): void {
  console.log();
  row(...cells);
  row(...cells.map(() => "---"));
}

export const time = (seconds: number): string =>
  seconds < 1 ? `${Math.round(seconds * 1000)} ms` : `${Number(seconds.toPrecision(3))} s`;

export const judged = (figure: string, met: boolean): string => (met ? figure : `**${figure}, missed**`);

const memory = (megabytes: number): string => judged(`${Math.round(megabytes)} MB`, megabytes < MAX_MEGABYTES);

export interface Figures {
  seconds: number;
  megabytes: number;
}

/** Left out where there is none. */
export type Target = { atMost: number } | { fasterBy: number };

/** Starts a table of our times beside a baseline's, and returns the function that adds a row. */
export function comparisons(): (what: string, ours: Figures, beside: string, seconds: number, target?: Target) => void {
  heading("What", "Time", "Memory", "Beside", "Its time", "Ratio", "Target");
  return (what, ours, beside, seconds, target) => {
    const ratio = ours.seconds / seconds;
    const verdict =
      target && "fasterBy" in target
        ? [judged(`${(1 / ratio).toFixed(1)}× faster`, 1 / ratio >= target.fasterBy), `≥ ${target.fasterBy}×`]
        : [judged(`${ratio.toFixed(2)}×`, !target || ratio <= target.atMost), target ? `≤ ${target.atMost}×` : "none"];
    row(what, time(ours.seconds), memory(ours.megabytes), beside, time(seconds), ...verdict);
  };
}

/** Starts a table of inputs and inputs ten times their size, and returns the function that adds a row. */
export function growths(): (what: string, small: Figures, large: Figures) => void {
  heading("What", "Small", "Ten times the size", "Growth in time", "Growth in memory");
  const growth = (factor: number): string => judged(`${factor.toFixed(1)}×`, factor <= MAX_GROWTH);
  return (what, small, large) => {
    const sizes = [small, large].map(({ seconds, megabytes }) => `${time(seconds)}, ${memory(megabytes)}`);
    row(what, ...sizes, growth(large.seconds / small.seconds), growth(large.megabytes / small.megabytes));
  };
}
