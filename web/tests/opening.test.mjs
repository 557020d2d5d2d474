// The ways to open a game, and files that cannot be opened.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, truncateSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { after, test } from "node:test";

import { box, button, castle, demo, drop, inFolder, pawprint, pick, play, reload, sees, site, SIZES } from "./rig.mjs";
import { status, stop, twoParts, visit } from "./rig.mjs";

const CASTLE = readFileSync(castle());
const OPEN = { "Access-Control-Allow-Origin": "*" };
const host = createServer(({ url }, response) => {
  if (url === "/my%20castle.paw") response.writeHead(200, OPEN).end(CASTLE);
  else if (url === "/private.paw") response.writeHead(200).end(CASTLE);
  else if (url === "/huge.tap") response.writeHead(200, { ...OPEN, "Content-Length": 1 << 30 }).write("a");
  else if (url === "/cut.tap") response.writeHead(200, OPEN).write("a", () => response.socket.end());
  else response.writeHead(404, OPEN).end();
});
await once(host.listen(0, "127.0.0.1"), "listening");
const HOST = `http://127.0.0.1:${host.address().port}/`;

after(() => {
  host.close().closeAllConnections();
  return stop();
});

const alerts = (page, text) => page.getByRole("alert").getByText(text).waitFor();
const follow = (t, link) => visit(t, { url: `${site.url}?game=${encodeURIComponent(link)}`, allowed: [HOST] });

for (const [size, options] of SIZES) {
  test(`games that were picked or dropped are in the library, on a ${size}`, async (t) => {
    const page = await demo(t, options);
    await play(page, "east");
    await button(page, "Back to the library").click();
    await pick(page, castle());
    await play(page, "up");
    await drop(page, "dropped.paw", Buffer.from(CASTLE.toString().replace("in the courtyard", "in the yard")));
    await sees(page, "You are in the yard");
    await play(page, "look");
    await button(page, "Back to the library").click();

    const cards = page.getByRole("listitem");
    await cards.first().waitFor();
    const names = await cards.getByRole("heading").allTextContents();
    assert.deepEqual(names, ["dropped.paw", "castle.paw", "The Moon is Late"]);
    await button(page, "Remove dropped.paw from the list").click();
    await cards.nth(2).waitFor({ state: "detached" });
    const card = cards.filter({ hasText: "Village Green" });
    assert.ok(await card.locator("img").evaluate((picture) => picture.naturalWidth));
    await button(card, "Continue").click();
    await status(page).getByText("Village Green").waitFor();
  });
}

test("a tape of two games gives a choice, which a reload keeps", async (t) => {
  const [page, tape] = [await visit(t), twoParts()];
  await pick(page, tape);
  await page.getByRole("dialog").press("Escape");
  await pick(page, tape);
  await page.getByRole("dialog").getByRole("button", { name: "cloister" }).click();
  await sees(page, "in the cloister");
  await reload(page);
  assert.match(await play(page, "look"), /in the cloister/);
});

test("a link opens its game, and a reload does not fetch it again", async (t) => {
  const page = await follow(t, `${HOST}my%20castle.paw`);
  await page.getByRole("heading", { name: "my castle.paw" }).waitFor();
  await play(page, "up");
  await page.route(`${HOST}**`, (route) => route.abort());
  await reload(page);
  await status(page).getByText("battlements").waitFor();
});

const BAD_LINKS = [
  [`${HOST}private.paw`, "refuses to give the game to other sites"],
  [`${HOST}gone.tap`, "HTTP 404"],
  [`${HOST}cut.tap`, "cannot be reached"],
  [`${HOST}huge.tap`, "over the limit of 64 MiB"],
  ["javascript:alert(1)", "is not a web address"],
];
for (const [link, message] of BAD_LINKS) {
  test(`a bad link says "${message}"`, async (t) => alerts(await follow(t, link), message));
}

function refusal(name) {
  try {
    pawprint(["play", name, "--json"]);
  } catch ({ stderr }) {
    return stderr.replace(/^\w+: /, "").trim();
  }
  assert.fail(`the command line plays ${name}`);
}

test("a bad file gets the command line's message, and the page lives on", async (t) => {
  const files = { "empty.tap": "", "short.z80": "\x01\x02\x03", "cut.zip": "PK\x03\x04", "wrong.paw": "LOCATION {" };
  const page = await visit(t);
  for (const [name, content] of Object.entries(files)) {
    writeFileSync(inFolder(name), content);
    await pick(page, inFolder(name));
    await alerts(page, name);
    assert.equal(await page.getByRole("alert").textContent(), refusal(name));
  }
  await button(page, "Play the demo").click();
  await box(page).waitFor();
  await drop(page, "empty.tap", []);
  await sees(page, refusal("empty.tap"));
  assert.match(await play(page, "read note"), /put the moon up/);
});

test("a file past the size limit is refused unread", async (t) => {
  writeFileSync(inFolder("huge.tap"), "");
  truncateSync(inFolder("huge.tap"), (64 << 20) + 1);
  const page = await visit(t, { before: () => delete Blob.prototype.arrayBuffer });
  await pick(page, inFolder("huge.tap"));
  await alerts(page, refusal("huge.tap"));
});
