/** A result as one HTML page that needs nothing else. */

import { createHash } from "node:crypto";
import { quote } from "shell-quote";
import { html, Markup } from "./markup.js";
import { type Reportable, storyOf } from "./story.js";

export interface Run {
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

export function reportPage(result: Reportable, { command, subject, args, version }: Run, assets: Assets): string {
  const { tone, headline, summary, figures = [], sections } = storyOf(command, result);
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
      <p>${summary}</p>
      <dl>${figures.map(([label, value]) => html`<div><dt>${label}</dt><dd>${value}</dd></div>`)}</dl>
    </header>
    <main>${sections}</main>
    <footer>Made by Scythe ${version} with <code>scythe ${quote(args)}</code></footer>
    <script type="module">${new Markup(script)}</script>
  </body></html>`;
  return `${page.source}\n`;
}

function hashOf(text: string): string {
  return `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
}
