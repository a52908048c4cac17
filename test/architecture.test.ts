import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { expect, test } from "vitest";

/** A folder imports only from those before it. Its subfolders count as it, unless they are listed. */
const LAYERS = `tla tla/syntax tla/pluscal tla/values tla/stdlib tla/semantics tla/eval tla/model tla/types tla/actions
  tla/roles sat check results sketch enumerate cegis intent prove repair faults report library . lsp cli`.split(/\s+/);

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !entry.parentPath.endsWith("generated"))
    .map(({ parentPath, name }) => posix.join(parentPath.replaceAll("\\", "/"), name));

function layerOf(file) {
  const folder = posix.dirname(posix.relative("src", file));
  return LAYERS.findLastIndex((layer) => folder === layer || folder.startsWith(`${layer}/`));
}

test("imports go one way", () => {
  const imports = filesIn("src").flatMap((file) =>
    [...readFileSync(file, "utf8").matchAll(/(?:from |import\()"(\.[^"]+)"/g)].map(([, path]) => [
      file,
      posix.join(file, "..", path),
    ]),
  );
  expect(imports.length).toBeGreaterThan(1000);
  expect(imports.filter(([from, to]) => layerOf(from) < 0 || layerOf(to) > layerOf(from))).toEqual([]);
});

test("no folder has more than 20 files", () => {
  const folders = ["src", "test", "tools", "bench"].flatMap(filesIn).map(posix.dirname);
  expect([...new Set(folders)].filter((folder) => folders.filter((it) => it === folder).length > 20)).toEqual([]);
});
