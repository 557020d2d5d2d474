// The page for a screen reader, a keyboard and a narrow screen.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import axe from "axe-core";

import { box, button, choose, closePanel, DESKTOP, demo, job, panel, PHONE, pick, play, reload } from "./rig.mjs";
import { sees, status, stop, twoParts, visit } from "./rig.mjs";

after(stop);

/** Goes through every screen, and gives what `look` finds wrong with each. */
async function tour(page, look) {
  const faults = [];
  const at = async (screen, sign) => {
    await sign.waitFor();
    await page.evaluate(() => document.getAnimations().forEach((it) => it.cancel()));
    faults.push(...(await look()).map((fault) => `${screen}: ${fault}`));
  };
  const dialog = page.getByRole("dialog");
  await pick(page, { name: `${"long".repeat(20)}.tap`, mimeType: "", buffer: Buffer.from("") });
  await at("first screen", page.getByRole("alert").getByText("long"));
  await pick(page, twoParts());
  await at("choice of part", dialog);
  await dialog.press("Escape");
  await button(page, "Play the demo").click();
  await at("wait for a key", box(page));
  await play(page, "get all", "east", "/save one", "m".repeat(80), "/help");
  await box(page).fill("l");
  await at("story", button(page, "look"));
  await panel(page, "Map");
  await at("map", button(page, "Walk to Kitchen"));
  await panel(page, "Saves");
  await at("saves", button(page, "Download one"));
  await at("more", await job(page, "Publish"));
  for (const name of ["Publish", "Inspect"]) {
    await (await job(page, name)).click();
    await at(name, dialog);
    await dialog.press("Escape");
  }
  await closePanel(page);
  await button(page, "Spectrum").click();
  await at("Spectrum", page.getByLabel("The Spectrum's screen"));
  await button(page, "Back to the library").click();
  await at("library", button(page, "Continue"));
  return faults;
}

async function violations(page) {
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id} at ${node.target}`));
}

/** What scrolls sideways or is out past the edge, but for the map and the suggestions, which are meant to be. */
const overflows = (page) =>
  page.evaluate(() =>
    [...document.querySelectorAll("html, body, header, main, dialog, [role=log], .panel")]
      .filter((it) => it.checkVisibility({ visibilityProperty: true }))
      .filter((it) => it.scrollWidth > Math.min(320, it.clientWidth))
      .map((it) => `${it.localName}.${it.className} is ${it.scrollWidth} px wide`),
  );

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds nothing on a desktop, in the ${colorScheme} theme`, async (t) => {
    const page = await visit(t, { ...DESKTOP, colorScheme, before: axe.source });
    assert.deepEqual(await tour(page, () => violations(page)), []);
  });

  test(`axe finds nothing at 320 px, and nothing scrolls sideways, in the ${colorScheme} theme`, async (t) => {
    const page = await visit(t, { ...PHONE, viewport: { width: 320, height: 568 }, colorScheme, before: axe.source });
    assert.deepEqual(await tour(page, async () => [...(await violations(page)), ...(await overflows(page))]), []);
  });
}

/** Keeps in `window.heard` the text that is added to live regions which are in the page already. */
function listen() {
  const LIVE = "[aria-live], [role=log], [role=status], [role=alert]";
  window.heard = [];
  new MutationObserver((changes) => {
    const added = new Set(changes.flatMap((change) => [...change.addedNodes]));
    const isWithinAnother = (node) => [...added].some((other) => other !== node && other.contains(node));
    for (const node of added) {
      const region = node.parentElement?.closest(LIVE);
      if (!region || region.ariaLive === "off" || !region.checkVisibility() || isWithinAnother(node)) continue;
      const copy = node.cloneNode(true);
      copy.querySelectorAll?.("[aria-live=off]").forEach((it) => it.remove());
      window.heard.push(copy.textContent);
    }
  }).observe(document, { childList: true, subtree: true });
}

test("each reply is announced once, without its command, and not again after a change or a reload", async (t) => {
  const page = await demo(t, { before: listen });
  const times = (text) => page.evaluate((text) => window.heard.join("\n").split(text).length - 1, text);
  await play(page, "read note", "east");
  await choose(page, "Text size", "Large");
  await button(page, "Spectrum").click();
  await button(page, "Story").click();
  await play(page, "/undo 0");
  const texts = ["THE MOON IS LATE", "put the moon up", "Village Green", "not a number", "read note"];
  assert.deepEqual(await Promise.all(texts.map(times)), [1, 1, 1, 1, 0]);
  await reload(page);
  assert.deepEqual(await Promise.all(texts.map(times)), [0, 0, 0, 0, 0]);
});

test("the keyboard alone starts the demo, plays, and walks by the map", async (t) => {
  const page = await visit(t);
  const press = async (name) => {
    const isThere = () => button(page, name).evaluate((it) => it === document.activeElement);
    for (let tabs = 0; !(await isThere()); tabs++) {
      assert.ok(tabs < 30, `Tab does not reach ${name}`);
      await page.keyboard.press("Tab");
    }
    await page.keyboard.press("Enter");
  };
  await press("Play the demo");
  await box(page).waitFor();
  await page.keyboard.press("Space");
  await sees(page, "Aunt Ada's");
  await page.keyboard.type("east\nwest\neast\n");
  await status(page).getByText("Turns 3").waitFor();
  await press("Walk to Kitchen");
  await status(page).getByText("Kitchen").waitFor();
});

test("the box stays in sight when a phone's keyboard takes half the screen", async (t) => {
  const page = await demo(t, PHONE);
  await play(page, "/help");
  await page.setViewportSize({ width: 360, height: 280 });
  await page.waitForFunction(() => document.querySelector(".box input").getBoundingClientRect().bottom <= 280);
});
