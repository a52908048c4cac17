/** Edits in text that the PlusCal translator writes. */
import { encloses } from "../sketch/holes/place.js";
import { type Diagnostic, diagnostic } from "../tla/diagnostic.js";
import { textOf } from "../tla/source.js";
import { unitsOf } from "../tla/syntax/tree.js";
import type { Place } from "./places.js";

function isTranslated({ node: { span } }: Place): boolean {
  const before = span.source.text.slice(0, span.start);
  return before.lastIndexOf("BEGIN TRANSLATION") > before.lastIndexOf("END TRANSLATION");
}

/** The label of the algorithm's step that a place is translated from. */
export function labelOf(place: Place): string | undefined {
  const unit = isTranslated(place) && unitsOf(place.module).find(({ span }) => encloses(span, place.node.span));
  return unit ? /\bpc(?:\[[^\]]*\])? = "(\w+)"/.exec(textOf(unit.span))?.[1] : undefined;
}

export function translationWarnings(place: Place): Diagnostic[] {
  if (!isTranslated(place)) return [];
  const label = labelOf(place);
  const where = label === undefined ? `in ${place.action}` : `at the label ${label}`;
  const message = `The edit ${where} is in a PlusCal translation, so translating again loses it.`;
  return [diagnostic("pluscal-translation", message, place.node.span, "Make the same change in the algorithm.")];
}
