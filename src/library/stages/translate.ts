/** `translate`: put a new translation of its PlusCal algorithm into a module. */

import { InputError } from "../../tla/diagnostic.js";
import { checksumOf } from "../../tla/pluscal/checksum.js";
import { meaningOf } from "../../tla/pluscal/meaning.js";
import { checksumIn, regionOf, translated } from "../../tla/pluscal/translated.js";
import { parseModule } from "../../tla/syntax/parse/parse.js";
import type { Job } from "./context.js";
import { pluscalOptions, sourceOf, withExtension } from "./inputs.js";
import { rewriteInputs } from "./outputs.js";
import { requireFiles } from "./preflight.js";

export const translateJob: Job<"translate"> = async (options, context) => {
  const saved = sourceOf(withExtension(options.spec, "tla"), "Spec.tla");
  const fresh = translated(saved, pluscalOptions(options));
  parseModule(fresh);
  if (options.write) requireFiles([saved]);
  const old = regionOf(saved.text);
  const checksum = old && checksumIn(old, "tla");
  if (
    options.write &&
    old?.body.trim() &&
    checksum !== undefined &&
    checksum !== checksumOf(old.body) &&
    meaningOf(old.body) !== meaningOf(regionOf(fresh.text)?.body ?? "")
  ) {
    const place = { source: saved, start: old.start, end: old.start + old.header.length };
    throw new InputError(
      "edited-translation",
      "The translation was edited, and writing a new one would lose that.",
      place,
      "To have it replaced, delete the checksums on this line.",
    );
  }
  const written = options.write ? await context.guard(() => rewriteInputs([saved], [fresh])) : [];
  return { status: "ok", module: fresh.text, verifiedBy: [], warnings: [], written, stats: context.usage() };
};
