// What the tests and the benchmark share: Chromium, the site on loopback, the native binary, and ways to play.
// Importing this starts one browser; call `after(stop)`.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

import { chromium } from "playwright-core";

import { serve, SITE } from "../scripts/serve.mjs";

export const ROOT = join(import.meta.dirname, "../..");
export const PLAYER = join(SITE, "player.html");
export const PAWPRINT = resolve(process.env.PAWPRINT ?? join(ROOT, "target/debug/pawprint"));

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
export const SIZES = Object.entries({ desktop: DESKTOP, phone: PHONE });

/** The native binary runs here and keeps its data here, and downloads come here. */
export const folder = mkdtempSync(join(tmpdir(), "pawprint-"));
export const inFolder = (name) => join(folder, name);
export const site = await serve();
export const browser = await chromium.launch({
  executablePath:
    process.env.CHROMIUM ??
    execFileSync("sh", ["-c", "command -v chromium || command -v chromium-browser"], { encoding: "utf8" }).trim(),
});

export async function stop() {
  await browser.close();
  site.close();
  rmSync(folder, { recursive: true });
}

/** Runs the native binary on these lines of input, and gives what it prints. Throws if it fails. */
export function pawprint(words, lines = []) {
  const env = { ...process.env, PAWPRINT_DATA: inFolder("data") };
  const input = lines.map((line) => `${line}\n`).join("");
  return execFileSync(PAWPRINT, words, {
    cwd: folder,
    env,
    input,
    stdio: "pipe",
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
}

/**
 * A browser profile for one test, which fails on any page error, any breach of the policy, and any request that is
 * not for the site, `url` or `allowed`. The options are Playwright's, and `before`: a function to run in each page.
 */
export async function visit(t, { url = site.url, allowed = [], before, ...options } = {}) {
  const context = await browser.newContext({ ...DESKTOP, locale: "en-GB", serviceWorkers: "block", ...options });
  context.setDefaultTimeout(20_000);
  const faults = [];
  const own = ["data:", "blob:", site.url, url, ...allowed];
  context.on("weberror", (error) => faults.push(error.error().stack));
  context.on("console", (it) => /Content Security Policy/.test(it.text()) && faults.push(it.text()));
  context.on("request", (it) => own.some((start) => it.url().startsWith(start)) || faults.push(it.url()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  if (before) await context.addInitScript(before);
  const page = await context.newPage();
  await page.goto(url);
  return page;
}

// Where these take a `page`, a frame does as well.

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const box = (page) => page.getByRole("textbox", { name: /^(Command|Orden)$/ });
export const log = (page) => page.getByRole("log");
export const sees = (page, text) => log(page).getByText(text).last().waitFor();

/** Visits the site and starts the demo. */
export async function demo(t, options) {
  const page = await visit(t, options);
  await page.getByRole("button", { name: /^(Play the demo|Jugar a la demo)$/ }).click();
  await box(page).waitFor();
  return page;
}

/** Opens a game with the picker: a path, or `{ name, mimeType, buffer }`. */
export const pick = (page, file) => page.getByLabel("Open a game…").setInputFiles(file);

export async function drop(page, name, bytes) {
  await page.evaluate(
    ([name, bytes]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    },
    [name, [...bytes]],
  );
}

/** Waits until the story has played all that it was given. */
export const settled = (page) => page.locator(".story:not(.busy)").waitFor();

/** Plays lines in the story view, and gives the text that they added to the log. */
export async function play(page, ...lines) {
  await log(page).evaluate((log) => (window.lastTurn = log.lastElementChild));
  for (const line of lines) {
    await box(page).fill(line);
    await box(page).press("Enter");
  }
  await settled(page);
  return log(page).evaluate((log) => {
    const turns = [...log.children];
    const added = turns.slice(turns.indexOf(window.lastTurn) + 1);
    return added.flatMap((turn) => [...turn.querySelectorAll("p, dt, dd")].map((it) => it.textContent)).join("\n");
  });
}

/** Shows "Map", "Saves" or "More", opening the drawer where there is one. */
export async function panel(page, name) {
  const menu = page.getByRole("banner").getByRole("button", { name: /^Men[uú]$/ });
  if ((await menu.isVisible()) && (await page.locator(".drawer.open").count()) === 0) await menu.click();
  await button(page, name).click();
}

export async function closePanel(page) {
  if ((await page.locator(".drawer.open").count()) > 0) await page.getByRole("complementary").press("Escape");
}

/** Clicks, and gives the name of the file that then arrives in `folder`. */
export async function download(page, control) {
  const [file] = await Promise.all([page.waitForEvent("download"), control.click()]);
  await file.saveAs(inFolder(file.suggestedFilename()));
  return file.suggestedFilename();
}

const stages = readFileSync(join(ROOT, "assets/demo/tests/walkthrough.test"), "utf8").split(/^\* /m);
const commandsOf = (name) =>
  [...stages.find((stage) => stage.startsWith(name)).matchAll(/^>(\{include\})? (.+)/gm)].flatMap(
    ([, isIncluded, text]) => (isIncluded ? commandsOf(text) : text),
  );

/** The commands that win the demo. */
export const WALKTHROUGH = commandsOf("the moon goes up");
