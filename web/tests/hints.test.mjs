// Hints, and cancelling the search for one.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";

import { box, button, choose, opened, play, ROOT, sees, settled, stop } from "./rig.mjs";

after(stop);

const game = (name) => join(ROOT, `crates/corpus/src/${name}.paw`);

test("each tap gives the next grade, in either view and either language", async (t) => {
  const page = await opened(t, game("vault"));
  await play(page, "north");
  await button(page, "Hint").click();
  await sees(page, "Hint 1 of 3: the next step is here.");
  assert.match(await play(page, "/hint", "/hint"), /a brass key[^]*Try: GET KEY/);
  assert.match(await play(page, "get key", "melt key", "/winnable"), /No: [^]*\/undo 1 goes back/);

  await play(page, "/undo", "look");
  await button(page, "Spectrum").click();
  await choose(page, "Language", "Español");
  await button(page, "Pista").click();
  await page.getByRole("status").getByText("Pista 1 de 3: vuelve a «Hall».").waitFor();
});

test("a long search is cancelled by its button, and play goes on", async (t) => {
  const page = await opened(t, game("dials"));
  assert.match(await play(page, "/winnable"), /I don't know/);
  await box(page).fill("/winnable");
  await box(page).press("Enter");
  await button(page, "Cancel").click();
  await sees(page, "The search is cancelled.");
  await settled(page);
  assert.match(await play(page, "push"), /Done/);
  assert.equal(await button(page, "Cancel").count(), 0);
});
