/** Edits that only work together: the same change in sibling actions, and a new field of a message with its check. */

import { Horizon } from "../tla/roles/viewpoint.js";
import { hasBit } from "../tla/semantics/facts.js";
import type { Expr } from "../tla/syntax/ast.js";
import { freshName } from "../tla/syntax/binders.js";
import { fieldStep, op, select, span } from "../tla/syntax/build.js";
import { keyOf } from "../tla/syntax/key.js";
import { namesIn, nodesOf } from "../tla/syntax/tree.js";
import { meets } from "../tla/types/type.js";
import type { Candidates, Strategy } from "./candidates.js";
import type { CandidateEdit } from "./change.js";
import { LEAST_COST, MAX_KEPT_COST, releasing } from "./mutations/edit-space.js";
import { type RepairPlace, variablesUpdatedAt } from "./places.js";

/** The most places that one change is made in. */
const MAX_SIBLINGS = 3;
/** Of a field and of its check. */
export const FIELD_COST = 3;

/** A change that is repeated costs 1 more for each further place. */
export async function* siblings(candidates: Candidates): Strategy {
  const { suspects, editSpace, cache, progress } = candidates.context;
  const kindOf = ({ kind, variable, original }: RepairPlace) => `${kind} ${variable} ${keyOf(original)}`;
  const places = suspects.map(({ place }) => place).filter(({ kind }) => kind !== "omitted");
  const kinds = [...new Set(places.map(kindOf))].map((kind) => places.filter((it) => kindOf(it) === kind));
  for (let cost = LEAST_COST; cost <= MAX_KEPT_COST; cost++) {
    for (const alike of kinds.filter(({ length }) => length > 1)) {
      const groups = new Map<string, CandidateEdit[]>();
      for (const change of alike.flatMap((place) => [...editSpace.changes(place, cost)])) {
        const key = `${nodesOf(change.place.original).indexOf(change.node)} ${keyOf(change.by)}`;
        groups.set(key, [...(groups.get(key) ?? []), change]);
      }
      for (const group of groups.values()) {
        const own = group.filter((it) => candidates.mayWrite(it)).slice(0, MAX_SIBLINGS);
        const choices = own.length > 2 ? [...own.map((_, i) => own.toSpliced(i, 1)), own] : own.length > 1 ? [own] : [];
        for (const choice of choices) {
          const changes = choice.map((it, i) => (i === 0 ? it : { ...it, cost: 1 }));
          progress.pairs++;
          if (cache.admits(changes)) await candidates.consider(changes);
        }
        yield;
      }
    }
  }
}

/** The sender adds something that it knows to a message, and a receiver compares that with something that it knows. */
export async function* newFields(candidates: Candidates): Strategy {
  const { openPlaces: places, editSpace, cache, progress, roles } = candidates.context;
  const known = (place: RepairPlace) => {
    const vocabulary = editSpace.vocabularyOf(place);
    return vocabulary.blocks.filter(
      ({ cost, place: part, type, expr }) =>
        cost === 0 &&
        part &&
        !hasBit(roles.channels, part.variable) &&
        type.depth === 0 &&
        vocabulary.horizonOf(expr) <= Horizon.observed,
    );
  };
  const senders = places.filter(
    (it) => it.kind === "value" && (variablesUpdatedAt([it], roles.model) & roles.channels) !== 0n,
  );
  for (const sender of senders) {
    for (const node of nodesOf(sender.original)) {
      if (node.kind !== "record") continue;
      const fields = node.fields.map(({ name }) => name.name);
      const messagesAt = (place: RepairPlace) =>
        editSpace
          .vocabularyOf(place)
          .blocks.filter(
            ({ cost, type }) => cost === 0 && type.rows.some((row) => `${row.fields}` === `${fields.toSorted()}`),
          );
      for (const { expr: value, type } of known(sender)) {
        const name = freshName(namesIn(value)[0], (it) => fields.includes(it));
        const by: Expr = { ...node, fields: [...node.fields, { name: { name, span }, value }] };
        const sending = { place: sender, node, by, cost: FIELD_COST };
        for (const place of places.filter(({ kind }) => kind === "gap")) {
          const tests = messagesAt(place)
            .slice(0, 1)
            .flatMap(({ expr: message }) =>
              known(place)
                .filter((it) => meets(it.type, type))
                .flatMap(({ expr }) =>
                  (type.integer ? ["=", ">=", ">", "<=", "<"] : ["="]).map((symbol) =>
                    op(symbol, select(message, fieldStep(name)), expr),
                  ),
                ),
            );
          for (const test of tests) {
            const changes = [sending, { place, node: place.original, by: test, cost: FIELD_COST }];
            progress.pairs++;
            if (cache.admits(changes)) await candidates.consider(changes);
          }
          yield;
        }
      }
    }
  }
}

/**
 * An action that both updates a variable and keeps it UNCHANGED is only taken where the update changes nothing. That
 * is never meant, so a repair of such an action mends it too, if the spec still passes.
 */
export async function* contradictions(candidates: Candidates): Strategy {
  const changes = candidates.leader?.changes ?? [];
  const isBeside = (place: RepairPlace) =>
    changes.every((it) => it.place !== place) && changes.some((it) => it.place.action === place.action);
  const releases = candidates.context.places.filter(isBeside).flatMap(releasing);
  const all = [...changes, ...releases];
  if (releases.length > 0 && candidates.context.cache.admits(all)) await candidates.consider(all);
  yield;
}
