// Real games tell the same story in the page as on the command line.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { anyKey, box, commandsFor, log, NEEDS_CORPUS, paste, pawprint, pick, realGames, settled } from "./rig.mjs";
import { site, stop, visit } from "./rig.mjs";

after(stop);

const COMMANDS = 30;
const words = (text) => text.replace(/\s+/g, " ").trim();
const untimed = { name: "pawprint.settings", value: JSON.stringify({ timeLimits: "off" }) };
const storageState = { origins: [{ origin: new URL(site.url).origin, localStorage: [untimed] }] };

/** The opening, and the reply to each command, however many waits for a key divide them. */
const replies = (page) =>
  log(page).evaluate((log) => {
    const replies = [""];
    for (const paragraph of log.querySelectorAll(".typed, .reply p:not(.note)")) {
      if (paragraph.matches(".typed")) replies.push("");
      else replies[replies.length - 1] += ` ${paragraph.textContent}`;
    }
    return replies;
  });

test("every PAW game gives the native binary's text", NEEDS_CORPUS, async (t) => {
  assert.ok(realGames().length > 0);
  for (const { name, path } of realGames()) {
    await t.test(name, async (t) => {
      const commands = commandsFor(path, COMMANDS);
      const turns = pawprint(["play", path, "--json"], commands).trim().split("\n").map(JSON.parse);
      assert.equal(turns.length, COMMANDS + 1);

      const page = await visit(t, { storageState });
      await pick(page, path);
      const firstPart = page.getByRole("dialog").locator(".primary");
      await box(page).or(firstPart).waitFor();
      if (await firstPart.isVisible()) await firstPart.click();
      await paste(page, `${commands.join("\n")}\n`);
      while (await anyKey(page).isVisible()) {
        await box(page).press("Enter");
        await settled(page);
      }
      // The page heads a room wherever a key is waited for; the command line, which passes keys, only within a turn.
      const headings = (await log(page).locator(".room").allTextContents()).map(words);
      headings.sort((a, b) => b.length - a.length);
      const plain = (text) => words(headings.reduce((text, heading) => text.replaceAll(heading, ""), words(text)));
      const ours = await replies(page);
      const pairs = turns.map((turn, at) => ({
        at,
        command: commands[at - 1],
        page: plain(ours[at]),
        native: plain(turn.story),
      }));
      assert.deepEqual(
        pairs.filter((pair) => pair.page !== pair.native),
        [],
      );
    });
  }
});
