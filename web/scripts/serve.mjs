// Shows a folder to this computer alone. Run as a program, it shows the site on PORT, or else 8000.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, posix } from "node:path";

export const SITE = join(import.meta.dirname, "../../target/web/site");
const HOST = "127.0.0.1";
const TYPES = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".json": "application/json",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

async function answer(folder, request, response) {
  try {
    const path = decodeURIComponent(request.url.split("?")[0]).replaceAll("\\", "/");
    // From the root, ".." leads nowhere.
    const name = posix.join("/", path, path.endsWith("/") ? "index.html" : "");
    const bytes = await readFile(join(folder, name));
    const type = TYPES[extname(name)] ?? "application/octet-stream";
    response.writeHead(200, { "Content-Type": type, "Cache-Control": "no-cache" }).end(bytes);
  } catch {
    response.writeHead(404, { "Content-Type": "text/plain" }).end("Not found\n");
  }
}

/** Port 0 is any that is free. The address ends in a slash. */
export async function serve(folder = SITE, port = 0) {
  const server = createServer((request, response) => answer(folder, request, response));
  await once(server.listen(port, HOST), "listening");
  return { url: `http://${HOST}:${server.address().port}/`, close: () => server.close().closeAllConnections() };
}

if (process.argv[1] === import.meta.filename) {
  try {
    const { url } = await serve(SITE, Number(process.env.PORT || 8000));
    console.log(`The site is at ${url} until you press Ctrl+C.`);
  } catch (error) {
    console.error(`Cannot show the site (${error.message}); choose another port with PORT=NUMBER.`);
    process.exit(2);
  }
}
