import { distance } from "fastest-levenshtein";

/** The known name that `name` is most likely a slip for, if any is close. */
export function closestName(name: string, known: readonly string[]): string | undefined {
  const gap = (other: string) => distance(name.toLowerCase(), other.toLowerCase());
  return known.filter((other) => gap(other) <= name.length / 3).sort((a, b) => gap(a) - gap(b))[0];
}
