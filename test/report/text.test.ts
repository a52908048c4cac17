import { expect, test } from "vitest";
import { html } from "../../src/report/html/markup.js";
import { formatJson, polling, printable } from "../../src/report/text.js";

const pieces = Array.from({ length: 10_000 }, (_, i) => `${i}`);
const stop = () => {
  throw new Error("stopped");
};

test.each([
  ["text", (items) => items.map(printable)],
  ["JSON", formatJson],
  ["HTML", (items) => html`<p>${items}</p>`],
])("a limit can stop the rendering of long %s, and never that of short", (_, render) => {
  expect(() => polling(stop, () => render(pieces))).toThrow("stopped");
  expect(polling(stop, () => render(["a"]))).toEqual(render(["a"]));
});
