import { reportPage } from "../../../src/report/html/page.js";

export const EVIDENCE = {
  verifiedBy: [
    { checker: "embedded", config: "Spec.cfg", constants: ["Max = 2"], claims: ["Safe"], distinctStates: 1234 },
  ],
  warnings: [],
  written: [],
  stats: { seconds: 0.5, peakMegabytes: 80 },
};

/** Each step is the `#meta` of a state, with its changes as an object. */
export function traceOf(steps, { first = {}, loop, back } = {}) {
  const meta = ({ changes = {}, ...rest }) => ({
    ...rest,
    changes: Object.entries(changes).map(([path, value]) => ({ path, value })),
  });
  return {
    "#meta": { format: "ITF", source: "Spec.tla", back: back && meta(back) },
    vars: Object.keys(first),
    states: steps.map((step, index) => ({ "#meta": { index, ...meta(step) }, ...first })),
    loop,
  };
}

export function pageOf(result, command = "check", args = []) {
  const run = { command, subject: "Spec.tla", args, version: "1.0.0" };
  return reportPage(result, run, { style: "b {\r\n}", script: "run();" });
}

/** What a reader sees of markup, on one line. */
export function textOf(markup) {
  return markup
    .replace(/<[^>]*>/g, " ")
    .replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code))
    .replace(/\s+/g, " ");
}
