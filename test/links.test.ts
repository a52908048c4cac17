import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";

const PAGES = [
  "README.md",
  ...readdirSync("docs", { recursive: true }).flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : [])),
];

const proseOf = (page) => readFileSync(page, "utf8").replace(/^```[\s\S]*?^```/gm, "");

/** As GitHub makes them from headings. */
function anchorsOf(page) {
  const headings = proseOf(page).match(/(?<=^#+ ).*/gm) ?? [];
  return headings.map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );
}

function resolves(link, page) {
  const [path, anchor] = link.split("#");
  const target = path === "" ? page : join(dirname(page), path);
  return existsSync(target) && (anchor === undefined || anchorsOf(target).includes(anchor));
}

test.each(PAGES)("every relative link of %s leads to a file, and to its heading", (page) => {
  const text = proseOf(page).replace(/`[^`]*`/g, "");
  const links = text.match(/(?<=\]\()(?!\w+:)[^)\s]+/g) ?? [];
  expect(links.filter((link) => !resolves(link, page))).toEqual([]);
});
