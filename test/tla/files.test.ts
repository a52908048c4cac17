import fs from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { writeWhole } from "../../src/tla/files.js";
import { folderOf } from "../library/specs.js";

afterEach(() => vi.restoreAllMocks());

const linked = (link) => {
  const folder = folderOf({ old: "the old text" });
  fs.chmodSync(join(folder, "old"), 0o640);
  link?.(join(folder, "old"), join(folder, "link"));
  return {
    folder,
    file: join(folder, link ? "link" : "old"),
    read: () => fs.readFileSync(join(folder, "old"), "utf8"),
  };
};

const LINKS = [
  ["no link", undefined],
  ["a symbolic link", fs.symlinkSync],
  ["a hard link", fs.linkSync],
];

test.each(LINKS)("a file with %s keeps it, and its mode", (_, link) => {
  const { folder, file, read } = linked(link);
  const names = fs.readdirSync(folder);
  writeWhole(file, "new");
  expect([read(), fs.statSync(file).mode & 0o777, fs.readdirSync(folder)]).toEqual(["new", 0o640, names]);
});

test.each(LINKS)("a disk that fills up leaves a file with %s as it was", (_, link) => {
  const { folder, file, read } = linked(link);
  const names = fs.readdirSync(folder);
  const write = fs.writeFileSync;
  vi.spyOn(fs, "writeFileSync").mockImplementation((path, data, options) => {
    write(path, data.slice(0, 15), options);
    if (data.length > 15) throw new Error("ENOSPC");
  });
  expect(() => writeWhole(file, "a text that is longer than the disk")).toThrow("ENOSPC");
  expect([read(), fs.readdirSync(folder)]).toEqual(["the old text", names]);
});

test("a link to a file that is not there yet is followed", () => {
  const folder = folderOf({});
  fs.symlinkSync("target", join(folder, "link"));
  writeWhole(join(folder, "link"), "new");
  expect(fs.readFileSync(join(folder, "target"), "utf8")).toBe("new");
});
