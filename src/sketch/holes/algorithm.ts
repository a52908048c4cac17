/** Writes what fills the places of a PlusCal translation into its algorithm. */

import { InputError } from "../../tla/diagnostic.js";
import { meaningOf } from "../../tla/pluscal/meaning.js";
import { Rewording, statementOf } from "../../tla/pluscal/rewording.js";
import type { Region } from "../../tla/pluscal/translated.js";
import { algorithmStart, regionOf, stepAt, translated, withChecksums } from "../../tla/pluscal/translated.js";
import type { Source, Span, Splice, Translated } from "../../tla/source.js";
import { spliced } from "../../tla/source.js";
import type { Filling } from "./write.js";
import { conjunctOf, dropsGuard } from "./write.js";

export function isInAlgorithm({ source: { translated }, start }: Span): boolean {
  return translated !== undefined && translated.start <= start && start < translated.end;
}

/**
 * The source with an algorithm whose translation says what that of `edit(fillings)` does, if one is found. `edit` gives the
 * translated text with some of the fillings in it.
 */
export function withFilledAlgorithm(
  source: Source,
  fillings: readonly Filling[],
  edit: (some: readonly Filling[]) => Source,
): Source | undefined {
  const { saved, options, start, savedEnd } = source.translated as Translated;
  const rewording = new Rewording(source);
  const inside = fillings.filter(({ place }) => isInAlgorithm(place.node.span));
  const meaningIn = ({ text }: Source) => meaningOf(regionOf(text)?.body ?? "");
  const says = (splices: readonly Splice[], meaning?: string) => {
    try {
      return meaningIn(translated({ file: source.file, text: spliced(saved, splices) }, options)) === meaning;
    } catch (error) {
      if (error instanceof InputError) return false;
      throw error;
    }
  };
  const ways = inside.map((filling) => waysOf(filling, rewording));
  const edited = edit(fillings);
  // One change of a macro fills a place for each of its calls.
  let splices = [
    ...new Map(ways.flatMap(([first]) => (first ? [[JSON.stringify(first), first] as const] : []))).values(),
  ];
  if (!says(splices, meaningIn(edited))) {
    splices = [];
    for (const [i, own] of ways.entries()) {
      const meaning = meaningIn(edit(inside.slice(0, i + 1)));
      if (says(splices, meaning)) continue;
      const way = own.find((it) => says([...splices, it], meaning));
      if (way === undefined) return undefined;
      splices.push(way);
    }
  }
  // What lies outside the algorithm and its translation is taken from the edited text.
  const region = regionOf(edited.text) as Region;
  const rest = spliced(edited.text, [{ ...region, by: withChecksums(saved.slice(start, savedEnd), source) }]);
  const shift = (algorithmStart(rest) as number) - (algorithmStart(saved) as number);
  const text = spliced(
    rest,
    splices.map((it) => ({ ...it, start: it.start + shift, end: it.end + shift })),
  );
  return translated({ file: source.file, text }, options);
}

function waysOf(filling: Filling, rewording: Rewording): Splice[] {
  const { place, node = place.node, by } = filling;
  const statement = statementOf(conjunctOf(filling), stepAt(node.span));
  if (place.kind === "gap") return rewording.guarding(node, statement);
  if (place.kind === "kept" || place.kind === "omitted") return rewording.adding(node, statement);
  const inPlace = rewording.replacing(place.node, node, by);
  if (dropsGuard(filling)) return [...rewording.restating(node, ""), ...inPlace];
  return place.variable === undefined
    ? inPlace
    : [...inPlace, ...rewording.restating(node, statement), ...rewording.adding(node, statement)];
}
