/** Has each command write its report, and uses the pages in Chromium: wide and on a phone, light and dark. */
import assert from "node:assert/strict";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { execa } from "execa";
import { type Browser, chromium, type Locator, type Page } from "playwright-core";
import { CommandLine } from "../harness/command-line.js";
import { CLI } from "../harness/scythe.js";
import { Tally } from "../harness/tally.js";
import { MARKUP, SAMPLE_FILES, SAMPLES } from "./report-samples.js";

const line = new CommandLine("report-pages.ts [--filter REGEX] [--screenshots DIR]");
const screenshots = line.text("screenshots");

const VIEWS = [
  { name: "light", colorScheme: "light", width: 1280 },
  { name: "dark", colorScheme: "dark", width: 1280 },
  { name: "phone", colorScheme: "light", width: 375 },
] as const;

const textOf = (page: Page, selector: string) => page.locator(`${selector} >> visible=true`).first().innerText();
const press = (page: Page, key: string) => page.getByRole("listbox").first().press(key);
const title = (page: Page) => textOf(page, ".state p");

async function assertInSight(page: Page, element: Locator): Promise<void> {
  const box = await element.boundingBox();
  assert(box && box.y + box.height > 0 && box.y < (page.viewportSize()?.height ?? 0), "it is out of sight");
}

/** What a finger needs, in pixels. */
const TARGET_SIZE = 44;

async function tryOnPhone(page: Page, width: number): Promise<void> {
  const boxes = async (selector: string) =>
    Promise.all((await page.locator(`${selector} >> visible=true`).all()).slice(0, 40).map((it) => it.boundingBox()));
  for (const box of await boxes("td[data-head]")) assert(box && box.x + box.width <= width, "a column is out of sight");
  for (const box of await boxes("a, button, summary, input"))
    assert(box && box.height >= TARGET_SIZE, "a target is small");
}

/** What a reader does with a page, beyond opening it. */
const USES: Record<string, ((page: Page) => Promise<void>) | undefined> = {
  async invariant(page) {
    await page.keyboard.press("Tab");
    await page.keyboard.press("ArrowRight");
    assert.equal(await title(page), "State 2 of 5");
    assert.match(await textOf(page, ".reasons"), /with m = n\d, n = n\d: m = n is FALSE/);
    assert.match(await textOf(page, ".keys"), /Home/);
    assert.deepEqual(await page.locator(".state mark").allInnerTexts(), ['"asking"', "n1"]);
    await page.getByLabel("Last step").click();
    assert.equal(await title(page), "State 5 of 5");
    await page.getByRole("option").nth(3).click();
    assert.equal(await page.getByRole("slider").inputValue(), "3");
  },
  async lasso(page) {
    await press(page, "End");
    const start = Number(/^Back to state (\d+)$/.exec(await title(page))?.[1]);
    await press(page, "ArrowDown");
    assert.match(await title(page), new RegExp(`^State ${start + 1} of`));
  },
  async all(page) {
    await page.getByRole("link", { name: "violated" }).last().click();
    assert.match(await textOf(page, "details[open] summary"), /Served/);
  },
  async long(page) {
    await page.locator("input").fill("4321");
    assert.equal(await title(page), "State 4,322 of 5,001");
    assert.match(await textOf(page, ".state tbody"), /<<1081, 1080, 1080, 1080>>/);
    const [step, pane] = await Promise.all(
      ["[aria-selected=true]", ".steps"].map((it) => page.locator(it).boundingBox()),
    );
    assert(step && pane && step.y >= pane.y && step.y < pane.y + pane.height, "the chosen step is out of sight");
    await page.setViewportSize({ width: 1280, height: 300 });
    await page.evaluate("document.activeElement.blur(), scrollTo(0, 0)");
    await page.keyboard.press("End");
    await assertInSight(page, page.locator("[aria-selected=true]"));
    // The slider has the keys of the list, and not its own.
    await page.getByRole("slider").press("PageUp");
    assert.equal(await title(page), "State 4,991 of 5,001");
  },
  async quoted(page) {
    assert.equal(await textOf(page, ".state td"), `"${MARKUP}"`);
    await press(page, "End");
    assert.equal(await textOf(page, ".state mark"), String.raw`"\"\u202e"`);
    assert.equal(await page.locator("img").count(), 0);
  },
  async solved(page) {
    await page.locator("summary").last().press("Enter");
    assert.match(await title(page), /^State 1 of/);
    assert.match(await textOf(page, ".added"), /^\s*\d+\s+\+/);
  },
  async attack(page) {
    await page.getByLabel("Next attacker step").click();
    assert.equal(await textOf(page, "[aria-selected=true] .tag"), "attacker");
    assert.match(await textOf(page, "[aria-selected=true] .fault"), /^\d is copied from wire\.$/);
  },
  async dropped(page) {
    await page.getByLabel("Next attacker step").click();
    assert.equal(await textOf(page, "[aria-selected=true] .fault"), "1 is dropped from wire.");
    const row = page.locator(".state tr", { hasText: /^wire/ });
    assert.deepEqual([await row.locator("mark").count(), await row.locator("del").allInnerTexts()], [0, ["1"]]);
  },
  async lanes(page) {
    const names = await page.locator(".lanes span").allInnerTexts();
    const laneOf = async (label: string) => {
      const rail = await page.getByRole("option").filter({ hasText: label }).locator(".rail i").all();
      return names[(await Promise.all(rail.map((it) => it.getAttribute("class")))).indexOf("on")];
    };
    assert.deepEqual(
      [await laneOf("Put(a, b)"), await laneOf("Get(a, b)"), await laneOf("Note(b)")],
      ["a", "b", "other"],
    );
  },
  async witness(page) {
    assert.match(await textOf(page, "td[data-head=Properties]"), /^Bounded, no deadlock$/);
  },
  async nothing(page) {
    assert.equal(await page.locator("header").getAttribute("class"), "unsure");
  },
  async matrix(page) {
    const link = page.getByRole("link", { name: "broken at" }).last();
    const target = `${await link.getAttribute("href")}`;
    const address = page.url();
    await page.goto("about:blank");
    await page.goto(address + target);
    assert.equal(await page.locator(`${target}[open]`).count(), 1, "a link to an attack does not open it");
    await page.keyboard.press("ArrowRight");
    assert.match(await title(page), /^State 2 of/);
    await page.getByRole("link", { name: "Back to the table" }).click();
    await assertInSight(page, link);

    const traces = await page.locator(".steps").count();
    await page.evaluate("dispatchEvent(new Event('beforeprint'))");
    assert.equal(await page.locator(".steps >> visible=true").count(), traces, "printing loses traces");
    await page.evaluate("dispatchEvent(new Event('afterprint'))");
    assert.equal(await page.locator("details[open]").count(), 1);
  },
};

async function tryPage(browser: Browser, folder: string, name: string): Promise<void> {
  const [args, headline] = SAMPLES[name];
  const file = join(folder, `${name}.html`);
  const { stderr } = await execa(process.execPath, [CLI, ...args, "--report", file], { cwd: folder, reject: false });
  assert(existsSync(file), stderr);
  const url = pathToFileURL(file).href;
  const page = await browser.newPage({ offline: true });
  const complaints: string[] = [];
  page.on("console", (message) => complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("request", (request) => request.url() === url || complaints.push(`It asked for ${request.url()}.`));
  await page.goto(url);
  assert.equal((await textOf(page, "h1")).slice(0, headline.length), headline, stderr);
  await USES[name]?.(page);
  for (const { colorScheme, width, name: view } of VIEWS) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    if (screenshots)
      await page.screenshot({ path: join(screenshots, `${name}-${view}.png`), fullPage: true, caret: "initial" });
    assert.equal(await page.evaluate("document.documentElement.scrollWidth"), width, "the page scrolls sideways");
    if (view === "phone") await tryOnPhone(page, width);
  }
  assert.deepEqual(complaints, []);
  await page.close();
}

async function tryPages(executablePath: string): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "scythe-pages-"));
  for (const [name, text] of Object.entries(SAMPLE_FILES)) writeFileSync(join(folder, name), text);
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  const tally = new Tally();
  for (const name of Object.keys(SAMPLES).filter((sample) => sample.match(line.text("filter") ?? ""))) {
    const fault = await tryPage(browser, folder, name).catch((error: Error) => error.message);
    tally.record(name, fault ?? undefined);
  }
  await browser.close();
  rmSync(folder, { recursive: true });
  tally.finish();
}

const found = (process.env.PATH ?? "")
  .split(delimiter)
  .map((folder) => join(folder, "chromium"))
  .find(existsSync);
if (found === undefined) console.log("SKIPPED: there is no chromium on the PATH.");
else await tryPages(found);
