/** A result as one HTML page that needs nothing else. */

import { createHash } from "node:crypto";
import { quote } from "shell-quote";
import type { SearchStats } from "../../results/results.js";
import type { SuiteAnswer } from "../../results/suite.js";
import { distinct } from "../../tla/diagnostic.js";
import { type BenchResult, benchDocument } from "../bench.js";
import { type Block, type Blocks, blocksOf, line, noted, section } from "../document.js";
import { documentOf, type Result, type ToolFacts } from "../documents/result.js";
import { suiteDocument } from "../documents/suite.js";
import { grouped } from "../text.js";
import { benchPlot } from "./bench.js";
import { blocksView, inlineView } from "./blocks.js";
import { html, Markup } from "./markup.js";

export type Reportable = Result | BenchResult | SuiteAnswer | ToolFacts;

export interface Invocation {
  readonly command: string;
  /** The spec that the command worked on. */
  readonly subject?: string;
  /** The words of the command line after `scythe`. */
  readonly args: readonly string[];
  readonly version: string;
}

/** The texts of the files in assets/. */
export interface Assets {
  readonly style: string;
  readonly script: string;
}

export function reportPage(
  result: Reportable,
  { command, subject, args, version }: Invocation,
  assets: Assets,
): string {
  const document =
    "problems" in result
      ? benchDocument(result)
      : "checks" in result
        ? suiteDocument(result)
        : [documentOf(result, command), notesOf(result)];
  const header = verdictIn(document) as Block & { kind: "verdict" };
  const { tone, summary } = header;
  const headline = header.headline.replace(/:$/, ".");
  const plot = "problems" in result && result.problems.length > 0 && benchPlot(result.problems);
  // A browser hashes the text after it has made all line ends into line feeds.
  const [style, script] = [assets.style, assets.script].map((text) => text.replaceAll("\r\n", "\n"));
  const policy = `default-src 'none'; style-src ${hashOf(style)}; script-src ${hashOf(script)}; base-uri 'none'; form-action 'none'`;
  const page = html`<!doctype html><html lang="en"><head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>${subject && `${subject}: `}${headline}</title>
    <style>${new Markup(style)}</style>
  </head><body>
    <header class="${tone}">
      <p class="subject"><b>scythe ${command}</b> ${subject}</p>
      <h1>${headline}</h1>
      <p class="summary">${inlineView(summary)}</p>
      <dl>${figuresOf(result).map(([label, value]) => html`<div><dt>${label}</dt><dd>${value}</dd></div>`)}</dl>
    </header>
    <main>${plot}${blocksView(document, header)}</main>
    <footer>Made by Scythe ${version} with <code>scythe ${quote(args)}</code></footer>
    <script type="module">${new Markup(script)}</script>
  </body></html>`;
  return `${page.source}\n`;
}

function verdictIn(blocks: Blocks): Block | undefined {
  return blocksOf(blocks).flatMap((block) =>
    block.kind === "verdict" ? block : "body" in block ? (verdictIn(block.body) ?? []) : [],
  )[0];
}

/** What a terminal has beside the answer. */
function notesOf(result: Result | ToolFacts): Blocks {
  const evidence = ("answer" in result && result.answer) || result;
  const warnings = [result, evidence].flatMap((it) => ("warnings" in it ? it.warnings : []));
  return [
    section(
      "Warnings",
      distinct(warnings).map((warning) => noted(warning, "warning")),
    ),
    section("Files written", "written" in evidence && evidence.written.map((file) => line({ code: file }))),
  ];
}

function figuresOf(result: Reportable): [label: string, value: string][] {
  const stats = "totals" in result ? result.totals : "stats" in result ? result.stats : undefined;
  if (stats === undefined) return [];
  const search: Partial<SearchStats> = stats;
  const counts = {
    "Expressions generated": search.generated,
    "Candidates checked": search.modelChecked,
    Undecided: search.postponed || undefined,
    "Size reached": search.size,
    "Distinct states": "distinctStates" in result && search.generated === undefined ? result.distinctStates : undefined,
  };
  return [
    ...Object.entries(counts).flatMap(([label, count]): [string, string][] =>
      count === undefined ? [] : [[label, grouped(count)]],
    ),
    ["Time", `${stats.seconds.toFixed(2)} s`],
    ["Peak memory", `${grouped(stats.peakMegabytes ?? 0)} MB`],
  ];
}

function hashOf(text: string): string {
  return `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
}
