// Writes target/web/site from index.html, src/ and the engine in generated/.

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { gzipAsync } from "@gfx/zopfli";
import { build } from "esbuild";

import * as icons from "./icons.mjs";
import { integrity, playerPolicy, sitePolicy } from "./policy.mjs";

const WEB = join(import.meta.dirname, "..");
const SITE = join(WEB, "../target/web/site");
const ENGINE = join(WEB, "generated/engine_bg.wasm");
const ICON_SIZES = [192, 512];

const digest = (content) => createHash("sha256").update(content).digest("hex").slice(0, 12);

async function bundle(options) {
  const common = { absWorkingDir: WEB, bundle: true, minify: true, target: "es2022", write: false };
  return (await build({ ...common, ...options })).outputFiles[0].text;
}

function pageScript(settings) {
  const stdin = { contents: 'import "./src/host"; import "./src/main";', resolveDir: WEB };
  return bundle({ stdin, format: "esm", define: { BUILD: JSON.stringify(settings) } });
}

function page(head, scripts) {
  let text = readFileSync(join(WEB, "index.html"), "utf8");
  // The later one first, so that nothing that is put in is searched.
  for (const [placeholder, lines] of Object.entries({ "<!-- scripts -->": scripts, "<!-- head -->": head })) {
    if (!text.includes(placeholder)) throw new Error(`index.html lacks ${placeholder}`);
    text = text.replace(placeholder, () => lines.join("\n"));
  }
  return text;
}

async function player({ engine, worker, style }) {
  const script = await pageScript({ isSite: false, engine: "engine-gzip", worker });
  // esbuild escapes "</script", but not what keeps a script element from ending.
  if (/<!--[^]*<script/i.test(script)) throw new Error("the script cannot be put inside a page");
  // Every published game carries this, and Zopfli makes it a twentieth smaller than zlib does.
  const packed = Buffer.from(await gzipAsync(engine, { numiterations: 1 }));
  return page(
    [
      playerPolicy(script, style),
      `<link rel="icon" href="data:image/svg+xml;base64,${btoa(icons.svg())}">`,
      `<style>${style}</style>`,
    ],
    [
      `<script type="text/plain" id="engine-gzip">${packed.toString("base64")}</script>`,
      `<script type="module">${script}</script>`,
    ],
  );
}

function manifest() {
  return JSON.stringify({
    name: "pawprint",
    description: "Play, inspect and publish ZX Spectrum adventures written with PAW",
    start_url: ".",
    display: "standalone",
    background_color: icons.PAPER,
    theme_color: icons.PAPER,
    icons: ICON_SIZES.map((size) => ({
      src: `icon-${size}.png`,
      sizes: `${size}x${size}`,
      type: "image/png",
      purpose: "any maskable",
    })),
  });
}

/** Each file of the site by its name. */
async function site(parts) {
  const files = { "manifest.json": manifest(), "icon.svg": icons.svg(), "player.html": await player(parts) };
  for (const size of ICON_SIZES) files[`icon-${size}.png`] = icons.png(size);

  // Named by content, so that no cache can pair a page with another version's script.
  function add(stem, extension, content) {
    const name = `${stem}-${digest(content)}.${extension}`;
    files[name] = content;
    return name;
  }
  const engine = add("engine", "wasm", parts.engine);
  const script = add("main", "js", await pageScript({ isSite: true, engine, worker: parts.worker }));
  files["index.html"] = page(
    [
      sitePolicy(),
      '<link rel="icon" href="icon.svg">',
      `<link rel="apple-touch-icon" href="icon-${ICON_SIZES[0]}.png">`,
      '<link rel="manifest" href="manifest.json">',
      `<link rel="stylesheet" href="${add("style", "css", parts.style)}">`,
    ],
    [`<script type="module" src="${script}"></script>`],
  );

  const hashes = Object.fromEntries(Object.entries(files).map(([name, content]) => [name, integrity(content)]));
  files["service-worker.js"] = await bundle({
    entryPoints: ["src/offline/service-worker.ts"],
    define: { SITE: JSON.stringify({ version: digest(JSON.stringify(hashes)), files: hashes }) },
  });
  return files;
}

if (!existsSync(ENGINE)) {
  console.error("The engine is not built yet: run `scripts/web site` at the top of the repository.");
  process.exit(2);
}
const files = await site({
  engine: readFileSync(ENGINE),
  // Not a module: a page opened from a file may not start one as a worker.
  worker: await bundle({ entryPoints: ["src/worker.ts"], define: { "import.meta.url": "location.href" } }),
  style: await bundle({ entryPoints: ["src/style.css"], loader: { ".svg": "dataurl" } }),
});
rmSync(SITE, { recursive: true, force: true });
mkdirSync(SITE, { recursive: true });
for (const [name, content] of Object.entries(files)) writeFileSync(join(SITE, name), content);
console.log(`Wrote ${SITE}; player.html is ${(Buffer.byteLength(files["player.html"]) / 1e6).toFixed(2)} MB.`);
