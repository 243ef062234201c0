// Serves the built page on loopback: node serve.js [PORT]. Any static file server does as well.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { fileURLToPath } from "node:url";

const site = new URL("./site/", import.meta.url);
const types = {
  ".html": "text/html; charset=utf-8",
  ".css": "text/css",
  ".js": "text/javascript",
  ".json": "application/json",
  ".wasm": "application/wasm",
};

/** Port 0 takes any free one. Each request first waits for `gate`, which may throw to refuse it. */
export function serve(port, gate = (_path) => {}) {
  const server = createServer(async (request, response) => {
    try {
      // Parsing resolves every "..", so the path cannot leave the folder.
      const path = new URL(request.url, "http://localhost").pathname.replace(/\/$/, "/index.html");
      await gate(path);
      const body = await readFile(new URL(`.${path}`, site));
      response
        .writeHead(200, { "content-type": types[extname(path)] ?? "application/octet-stream" })
        .end(body);
    } catch {
      response.writeHead(404).end("Not found\n");
    }
  });
  return new Promise((resolve, reject) => {
    server.on("error", reject).listen(port, "127.0.0.1", () => {
      resolve({ server, url: `http://127.0.0.1:${server.address().port}/` });
    });
  });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  serve(Number(process.argv[2] ?? 8080)).then(
    ({ url }) => console.log(`Play at ${url}`),
    (error) => {
      console.error(`Cannot serve the page: ${error.message}`);
      process.exitCode = 1;
    },
  );
}
