// Games that mean harm, or never answer.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { box, button, castle, demo, download, inFolder, job, opened, panel, play, reload, sees } from "./rig.mjs";
import { status, stop, visit } from "./rig.mjs";

after(stop);

const MARKUP = "</script><xmp id=bad><img src=x>&lt;";
const staysText = async (scope) => assert.equal(await scope.locator("xmp, q, img[src=x]").count(), 0);

test("markup in a game's texts, words and file name stays text everywhere", async (t) => {
  const edit = (source) =>
    source
      .replace("You are in the courtyard.", `The Old<q>Yard^${MARKUP}`)
      .replace('"a lamp";', `"an old<q>lamp"; INITIALLYAT CARRIED;`)
      .replace('"DOOR"', '"DOOR", !"D<Q>"');
  const name = `<q>"'&$&.paw`;
  const buffer = readFileSync(castle("hostile.paw", { edit }));
  const page = await opened(t, { name, mimeType: "text/html", buffer });
  await page.getByRole("heading", { name }).waitFor();
  await status(page).getByText("<q>Yard").waitFor();
  await button(page, "Walk to The Old<q>Yard").waitFor();
  await page.getByRole("listitem").getByText("<q>lamp").waitFor();
  assert.ok((await play(page, "look", "/verbs", "/save <q>", "/saves")).includes(MARKUP));
  await box(page).fill("open d");
  await page.getByRole("group", { name: "Suggestions" }).getByRole("button").first().waitFor();
  await staysText(page);
  await panel(page, "Saves");
  await button(page, "Download <q>").waitFor();
  await staysText(page);

  await (await job(page, "Inspect")).click();
  await button(page, "Show the report").click();
  await page.frameLocator("iframe").getByText(MARKUP).first().waitFor({ state: "attached" });
  assert.equal(await page.frameLocator("iframe").locator("xmp, img[src=x]").count(), 0);
  await button(page.getByRole("dialog"), "Close").click();

  await (await job(page, "Publish")).click();
  await page.getByRole("textbox", { name: "Title" }).fill(`</title><!--${MARKUP}`);
  const file = await download(page, button(page, "Download the page"));
  const published = await visit(t, { url: pathToFileURL(inFolder(file)).href });
  await sees(published, MARKUP);
  assert.equal(await published.title(), `</title><!--${MARKUP}`);
  await staysText(published);

  await reload(page);
  await sees(page, MARKUP);
  await staysText(page);
  await button(page, "Back to the library").click();
  await page.getByRole("listitem").getByText("<q>Yard").waitFor();
  await staysText(page);
});

test("a game that hangs is told of, and can be undone", async (t) => {
  // DI, then a jump to itself.
  const edit = (source) => `${source} CODE { 243 24 254 };`;
  const page = await opened(t, castle("hang.paw", { responses: "FAST _: EXTERN 0;", edit }));
  assert.match(await play(page, "fast"), /The game hangs/);
  assert.match(await play(page, "/undo", "open door"), /The door is open/);
});

test("a flood of text is cut short", async (t) => {
  // Each change of colour is an element to lay out, so these 10,000 letters count for far more.
  const loops = `_ _: AT battlements LT 100 50 PLUS 100 1 MESSAGE "${"{16}{2}a{16}{4}b".repeat(100)}" DESC;`;
  const edit = (source) => source.replace("PROCESS 1 UNSORTED {", `$& ${loops}`);
  const page = await opened(t, castle("flood.paw", { edit }));
  const { length } = await play(page, "up");
  assert.ok(length > 2000 && length < 10_000, `${length} characters`);
  assert.match(await play(page, "get torch"), /torch/);
});

test("while the engine never answers, the player can still type, leave and come back", async (t) => {
  const page = await demo(t);
  await play(page, "east");
  await page.workers()[0].evaluate(() => {
    self.onmessage = () => {
      for (;;);
    };
  });
  await box(page).fill("north");
  await box(page).press("Enter");
  await panel(page, "More");
  await button(page, "Back to the library").click();
  await button(page, "Continue").click();
  assert.match(await play(page, "north"), /Bakery/);
});
