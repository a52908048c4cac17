/** The table of `bench`. */
import Table from "cli-table3";
import type { SynthesisResult } from "../results/results.js";
import type { Diagnostic } from "../tla/diagnostic.js";
import { type Colors, grouped, paragraphs, printable } from "./text.js";

/** A problem's figures in the paper. */
export interface Published {
  readonly solved: boolean;
  readonly generated: number;
  readonly modelChecked: number;
  readonly seconds: number;
}

interface Figures {
  readonly holes?: number;
  readonly generated?: number;
  readonly modelChecked?: number;
  /** The wall time of the whole process. */
  readonly seconds: number;
  readonly peakMegabytes?: number;
  readonly published?: Published;
}

export interface BenchRow extends Figures {
  readonly name: string;
  readonly status: SynthesisResult["status"];
  readonly diagnostics?: readonly Diagnostic[];
}

interface Totals extends Figures {
  readonly problems: number;
  readonly solved: number;
  readonly unrealizable: number;
}

export interface BenchResult {
  readonly status: "solved" | "limit" | "error";
  readonly problems: readonly BenchRow[];
  readonly totals: Totals;
  readonly diagnostics: readonly Diagnostic[];
}

export const PAPER_NOTE = 'The paper\'s times come from another machine; ">" marks a run that it gave up.';

/** Sums, except for the peak of memory. The paper's sums are over the problems that it has. */
export function totalsOf(rows: readonly BenchRow[]): Totals {
  const sum = <Key extends string>(items: readonly Partial<Record<Key, number>>[], key: Key) =>
    Math.round(1000 * items.reduce((total, item) => total + (item[key] ?? 0), 0)) / 1000;
  const effortOf = (items: readonly Figures[]) => ({
    generated: sum(items, "generated"),
    modelChecked: sum(items, "modelChecked"),
    seconds: sum(items, "seconds"),
  });
  const papers = rows.flatMap((row) => row.published ?? []);
  return {
    problems: rows.length,
    solved: rows.filter((row) => row.status === "solved").length,
    unrealizable: rows.filter((row) => row.status === "unrealizable").length,
    holes: sum(rows, "holes"),
    ...effortOf(rows),
    peakMegabytes: Math.max(0, ...rows.map((row) => row.peakMegabytes ?? 0)),
    ...(papers.length > 0 && { published: { solved: papers.every((paper) => paper.solved), ...effortOf(papers) } }),
  };
}

export function formatBench({ problems, totals }: BenchResult, colors: Colors): string {
  const head = benchHead(totals);
  const table = new Table({
    head,
    colAligns: head.map((_, i) => (i < 2 ? "left" : "right")),
    style: { head: [], border: [], compact: true },
  });
  for (const row of problems) {
    table.push([
      printable(row.name),
      colors[isAnswered(row) ? "green" : "red"](row.status),
      ...benchCells(row, totals),
    ]);
  }
  table.push(totalCells(totals).map(colors.bold));
  return paragraphs(table.toString(), totals.published && PAPER_NOTE);
}

/** A proof that there is no completion is an answer too. */
export function isAnswered({ status }: Pick<BenchRow, "status">): boolean {
  return status === "solved" || status === "unrealizable";
}

export function benchHead(totals: Totals): string[] {
  const head = ["Problem", "Status", "Holes", "Generated", "Model\nchecked", "Seconds", "Peak\nMB"];
  return totals.published ? [...head, "Paper:\ngenerated", "Paper:\nchecked", "Paper:\nseconds"] : head;
}

/** The cells of a row after its name and status. */
export function benchCells(figures: Figures, totals: Totals): string[] {
  const { holes, generated, modelChecked, seconds, peakMegabytes, published } = figures;
  const count = (figure?: number) => (figure === undefined ? "" : grouped(figure));
  return [
    ...[holes, generated, modelChecked].map(count),
    seconds.toFixed(2),
    count(peakMegabytes),
    ...(totals.published ? [count(published?.generated), count(published?.modelChecked), timeOf(published)] : []),
  ];
}

export function totalCells(totals: Totals): string[] {
  return ["Total", `${totals.solved + totals.unrealizable} of ${totals.problems}`, ...benchCells(totals, totals)];
}

function timeOf(published?: Published): string {
  return published === undefined ? "" : `${published.solved ? "" : "> "}${grouped(Math.round(published.seconds))}`;
}
