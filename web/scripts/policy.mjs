// The content security policies of the site and the player.

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";

export const integrity = (content) => `sha256-${createHash("sha256").update(content).digest("base64")}`;
const hash = (text) => `'${integrity(text)}'`;

/** The hash of a constant that the inspector makes of files. Its report is shown in a frame, under our policy too. */
function reportHash(constant) {
  const read = (name) => readFileSync(new URL(`../../crates/inspect/src/html/${name}`, import.meta.url), "utf8");
  const definition = read("mod.rs").match(`const ${constant}: [^;]*`)?.[0] ?? "";
  const names = Array.from(definition.matchAll(/include_str!\("(.+?)"\)/g), (match) => match[1]);
  if (names.length === 0) throw new Error(`cannot find the files of the report's ${constant}`);
  return hash(names.map(read).join("").replaceAll("\r", ""));
}

function policy(script, style, ...others) {
  const directives = [
    "default-src 'none'",
    `script-src ${script} ${reportHash("SCRIPT")} 'wasm-unsafe-eval'`,
    `style-src ${style} ${reportHash("STYLE")}`,
    // For the report's colours and widths.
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
