/** The table of `bench`. */

import type { SynthesisResult } from "../results/results.js";
import type { Diagnostic } from "../tla/diagnostic.js";
import { type Blocks, faint, type Inline, noted, onPage, section, verdict } from "./document.js";
import { counted, grouped } from "./text.js";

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

const PAPER_NOTE = 'The paper\'s times come from another machine; ">" marks a run that it gave up.';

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

export function benchDocument({ status, problems, totals, diagnostics }: BenchResult): Blocks {
  const answered = totals.solved + totals.unrealizable;
  const head = ["Problem", "Status", "Holes", "Generated", "Checked", "Seconds", "Peak MB"];
  if (totals.published) head.push("Paper: generated", "Paper: checked", "Paper: seconds");
  const rows = problems.map((row): Inline[] => [
    row.name,
    { badge: row.status, tone: isAnswered(row) ? "good" : row.status === "limit" ? "unsure" : "bad" },
    ...benchCells(row, totals),
  ]);
  rows.push(["Total", `${answered} of ${totals.problems}`, ...benchCells(totals, totals)]);
  const tone = status === "solved" ? "good" : status === "limit" ? "unsure" : "bad";
  const cutShort =
    status === "limit" && answered === totals.problems && "The run was interrupted before the other problems.";
  return [
    onPage(verdict(tone, `${answered} of ${counted(totals.problems, "problem")} answered.`, cutShort)),
    section("Figures", [{ kind: "table", head, rows, numericFrom: 2 }, totals.published && faint(PAPER_NOTE)]),
    onPage(
      section(
        "Errors",
        diagnostics.map((diagnostic) => noted(diagnostic, "error")),
      ),
    ),
  ];
}

/** A proof that there is no completion is an answer too. */
export function isAnswered({ status }: Pick<BenchRow, "status">): boolean {
  return status === "solved" || status === "unrealizable";
}

/** The cells of a row after its name and status. */
function benchCells(figures: Figures, totals: Totals): string[] {
  const { holes, generated, modelChecked, seconds, peakMegabytes, published } = figures;
  const count = (figure?: number) => (figure === undefined ? "" : grouped(figure));
  return [
    ...[holes, generated, modelChecked].map(count),
    seconds.toFixed(2),
    count(peakMegabytes),
    ...(totals.published ? [count(published?.generated), count(published?.modelChecked), timeOf(published)] : []),
  ];
}

function timeOf(published?: Published): string {
  return published === undefined ? "" : `${published.solved ? "" : "> "}${grouped(Math.round(published.seconds))}`;
}
