// What holds the page: its policy, the offline copy, the report's frame and published files.

import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { buildSync } from "esbuild";

import { integrity } from "../scripts/policy.mjs";
import { serve, SITE } from "../scripts/serve.mjs";
import { browser, folder, pawprint, PLAYER, site, stop } from "./rig.mjs";

const elsewhere = await serve(folder);
const FORMS = { site: site.url, player: pathToFileURL(PLAYER).href };

after(elsewhere.close);
after(stop);

async function open(t, url, options) {
  const context = await browser.newContext(options);
  t.after(() => context.close());
  const page = await context.newPage();
  const [errors, requests] = [[], []];
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("pageerror", (error) => errors.push(error.message));
  context.on("request", (request) => /^(data|blob):/.test(request.url()) || requests.push(request.url()));
  await page.goto(url);
  return { context, page, errors, requests };
}

async function reaches(page, url) {
  return page.evaluate((url) => fetch(url, { mode: "no-cors" }).then(Boolean, () => false), url);
}

for (const [form, url] of Object.entries(FORMS)) {
  test(`the ${form} runs no script that is put into it, and reaches no other host`, async (t) => {
    const { page } = await open(t, url);
    const hasRun = await page.evaluate(() => {
      document.body.append(Object.assign(document.createElement("script"), { text: "window.hasRun = true" }));
      return window.hasRun;
    });
    assert.equal(hasRun, undefined);
    assert.equal(await reaches(page, elsewhere.url), false);
  });

  test(`the report's links, search and styles work in the ${form}`, async (t) => {
    pawprint(["inspect", "demo", "--html", "report.html"]);
    const entryPoints = [join(import.meta.dirname, "../src/report.ts")];
    const script = buildSync({ entryPoints, bundle: true, globalName: "report", write: false });
    const { page, errors } = await open(t, url);
    await page.evaluate(`${script.outputFiles[0].text}; window.report = report;`);
    await page.evaluate(
      (html) => {
        const frame = window.report.reportFrame(html);
        frame.style.cssText = "width: 1000px; height: 600px";
        document.body.replaceChildren(frame);
      },
      readFileSync(join(folder, "report.html"), "utf8"),
    );
    const report = page.frameLocator("iframe");
    await report.locator('nav a[href="#objects"]').click();
    await report.locator("#objects").waitFor();
    await report.getByRole("combobox").fill("location 2");
    await report.getByRole("option").first().click();
    await report.locator("#location-2").waitFor();
    assert.equal(await report.locator("#objects").isVisible(), false);
    assert.deepEqual(errors, []);
  });
}

test("the site reaches another host when its address names a game", async (t) => {
  const { page } = await open(t, `${site.url}?game=${elsewhere.url}game.tap`);
  assert.equal(await reaches(page, elsewhere.url), true);
});

test("the site works with its host gone, and changes to a new version only whole and between visits", async (t) => {
  const copy = join(folder, "host/pawprint");
  cpSync(SITE, copy, { recursive: true });
  const host = await serve(join(folder, "host"));
  t.after(host.close);
  const url = `${host.url}pawprint/`;
  const { context, page } = await open(t, url);
  await page.waitForFunction(() => navigator.serviceWorker.controller);

  const read = (name) => readFileSync(join(copy, name), "utf8");
  const [oldPage, newPage] = [read("index.html"), read("index.html").replace("<html", "<html data-new")];
  const isNew = (page) => page.evaluate(() => "new" in document.documentElement.dataset);
  const update = () =>
    page.evaluate(async () => {
      const { installing } = await (await navigator.serviceWorker.ready).update();
      await new Promise((done) => installing.addEventListener("statechange", done));
      return installing.state;
    });
  const worker = read("service-worker.js").replace(integrity(oldPage), integrity(newPage));
  writeFileSync(join(copy, "service-worker.js"), worker.replace(/version:"\w+"/, 'version:"new"'));
  assert.equal(await update(), "redundant", "the host has only half of the new version");
  writeFileSync(join(copy, "index.html"), newPage);
  assert.equal(await update(), "installed");
  await page.reload();
  assert.equal(await isNew(page), false, "a tab of the old version is open");

  host.close();
  // From outside the site's folder, so as not to be one of its tabs.
  await context.route(`${host.url}outside`, (route) => route.fulfill({ body: "", contentType: "text/html" }));
  await page.goto(`${host.url}outside`);
  await page.evaluate(async () => {
    while ((await caches.keys()).length > 1) await new Promise((done) => setTimeout(done, 50));
  });
  await page.goto(`${url}?from=home`);
  assert.equal(await isNew(page), true);
  const [, script] = newPage.match(/src="(main-.+?)"/);
  const [engine] = read(script).match(/engine-\w+\.wasm/);
  for (const name of [script, engine, "player.html"]) assert.equal(await reaches(page, name), true, name);
});

async function playsTheDemo(scope) {
  const story = scope.getByRole("log");
  await story.getByText("THE MOON IS LATE").first().waitFor();
  await scope.getByLabel("Command", { exact: true }).fill("read note");
  await scope.getByLabel("Command", { exact: true }).press("Enter");
  await story.getByText("put the moon up").first().waitFor();
}

test("a published game plays from a folder, offline, with no request", async (t) => {
  const title = "</title><b>Moon</b> & co";
  pawprint(["build", "demo", "-o", "moon.tap"]);
  pawprint(["publish", "moon.tap", "--player", PLAYER, "--title", title, "-o", "moon.html"]);
  const url = pathToFileURL(join(folder, "moon.html")).href;
  const { page, errors, requests } = await open(t, url, { offline: true });
  await playsTheDemo(page);
  assert.ok((await page.title()).includes(title));
  assert.match(await page.locator("body").textContent(), /Amstrad\s+have\s+kindly/);
  assert.deepEqual({ errors, requests }, { errors: [], requests: [url] });
});

test("a published game plays in another site's frame, on a phone", async (t) => {
  pawprint(["publish", "demo", "--player", PLAYER, "-o", "demo.html"]);
  const frame = `<iframe src="${elsewhere.url}demo.html" width="340" height="600"></iframe>`;
  writeFileSync(join(folder, "shop.html"), `<link rel="icon" href="data:,">${frame}`);
  const shop = `${elsewhere.url.replace("127.0.0.1", "localhost")}shop.html`;
  const { page, errors } = await open(t, shop, { viewport: { width: 360, height: 640 }, hasTouch: true });
  await playsTheDemo(page.frameLocator("iframe"));
  assert.deepEqual(errors, []);
});
