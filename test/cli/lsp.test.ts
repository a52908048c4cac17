import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { CancellationTokenSource, LSPErrorCodes } from "vscode-languageserver/node";
import { COUNTER, counterConfig, folderOf, INIT_NEXT, moduleOf, SKETCH_FILES } from "../library/specs.js";
import { editorOn } from "./lsp-client.js";

async function editorWith(files) {
  const editor = await editorOn(join(folderOf(files), "Spec.tla"));
  onTestFinished(async () => expect(await editor.close()).toBe(0));
  return editor;
}

test("a sketch shows its hole, which is filled, and then the spec passes", async () => {
  const editor = await editorWith({ ...SKETCH_FILES, "Spec.tla": moduleOf(COUNTER).replaceAll("\n", "\r\n") });
  const [hole] = await editor.open();
  expect(hole).toMatchObject({ code: "hole", range: { start: { line: 2, character: 15 }, end: { character: 22 } } });
  const [fill] = await editor.actions(hole);
  expect(fill.title).toBe("Fill this hole");
  expect(await editor.after(() => editor.run(fill))).toEqual([]);
  expect(editor.text()).toMatch(/x < Max.*\r\n/);
  const told = editor.message();
  expect(await editor.save()).toEqual([]);
  expect((await told).message).toMatch(/^No violation\./);
});

test("an error shows while typing, a violation on saving, and a repair mends it", async () => {
  const broken = moduleOf(COUNTER.replace(", MayGrow", "").replace("MayGrow", "x <= Max"));
  const editor = await editorWith({ "Spec.tla": broken, "Spec.cfg": counterConfig(2) });
  expect(await editor.open()).toEqual([]);
  expect(await editor.type(broken.replace("Init == x", 'Init == "😀" = y /\\ x'))).toMatchObject([
    { code: "unknown-name", severity: 1, range: { start: { line: 4, character: 15 } } },
  ]);
  await editor.type(broken);
  const [violation] = await editor.save((found) => found.length > 0);
  expect(violation).toMatchObject({
    range: { start: { line: 9, character: 11 } },
    message: expect.stringContaining("x is 3"),
  });
  const [mend] = await editor.actions(violation);
  await editor.after(() => editor.run(mend));
  const told = editor.message();
  await editor.save();
  expect((await told).message).toMatch(/^No violation\./);
});

test("hover gives type and role, and a name leads to its declaration, also in another module", async () => {
  const editor = await editorWith({
    "Base.tla": moduleOf("CONSTANT Node\nVARIABLE up", "Base"),
    "Spec.tla": moduleOf(
      `Init == up = [n \\in Node |-> FALSE]\nWake(who) == up' = [up EXCEPT ![who] = ~up[who]]\nNext == \\E n \\in Node : Wake(n)`,
    ).replace("Naturals", "Base"),
    "Spec.cfg": `${INIT_NEXT}CONSTANT Node = {a, b}`,
  });
  await editor.open();
  expect((await editor.ask("hover", "up =")).contents.value).toBe(
    "    up: NODE -> Bool\n\nState of each process in `Node`.",
  );
  expect((await editor.ask("hover", "who] =")).contents.value).toBe("    who: NODE");
  expect(await editor.ask("definition", "up'")).toMatchObject({
    uri: expect.stringMatching(/Base\.tla$/),
    range: { start: { line: 3, character: 9 } },
  });
  expect(await editor.ask("definition", "Wake(n)")).toMatchObject({ range: { start: { line: 3, character: 0 } } });
  expect(await editor.ask("hover", "EXCEPT")).toBe(null);
});

test("a search can be cancelled, and then changes nothing", async () => {
  const editor = await editorWith(SKETCH_FILES);
  const [fill] = await editor.actions((await editor.open())[0]);
  const source = new CancellationTokenSource();
  const running = editor.run(fill, source.token);
  source.cancel();
  await expect(running).rejects.toMatchObject({ code: LSPErrorCodes.RequestCancelled });
  expect(editor.text()).toBe(SKETCH_FILES["Spec.tla"]);
});
