// The content security policies of the site and the player.

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";

export const integrity = (content) => `sha256-${createHash("sha256").update(content).digest("base64")}`;
const hash = (text) => `'${integrity(text)}'`;

// The inspector's report is shown in a frame, where our policy holds too. tests/host.test.mjs keeps these right.
const inspector = (name) =>
  readFileSync(new URL(`../../crates/inspect/src/${name}`, import.meta.url), "utf8").replaceAll("\r", "");
const REPORT_SCRIPT = ["frame", "search", "gaps", "map", "font"]
  .map((name) => inspector(`html/page/${name}.js`))
  .join("");
const REPORT_STYLES = [inspector("html/page/report.css"), `\n${inspector("map/svg/style.css")}`];

function policy(script, style, ...others) {
  const directives = [
    "default-src 'none'",
    `script-src ${script} ${hash(REPORT_SCRIPT)} 'wasm-unsafe-eval'`,
    `style-src ${style} ${REPORT_STYLES.map(hash).join(" ")}`,
    // For the widths of the report's gauges.
    "style-src-attr 'unsafe-inline'",
    "base-uri about:",
    "form-action 'none'",
    ...others,
  ];
  return `<meta http-equiv="Content-Security-Policy" content="${directives.join("; ")}">`;
}

export const sitePolicy = () =>
  policy(
    "'self'",
    "'self'",
    "img-src 'self' data: blob:",
    "worker-src 'self' blob:",
    "manifest-src 'self'",
    // src/host.ts narrows this to 'self' unless the address names a game.
    "connect-src 'self' https: http:",
  );

export const playerPolicy = (script, style) =>
  policy(hash(script), hash(style), "img-src data: blob:", "worker-src blob:");
