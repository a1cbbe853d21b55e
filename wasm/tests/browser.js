// A browser, and a site that holds the package.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { launch, serveFiles } from "../../tests/browser/hosts.js";

export const PACKAGE = join(import.meta.dirname, "../pkg");

/**
 * Calls `use` with the browser and the address of a site. The site has `files`, a list of names with
 * contents, and the package in the folder `ninefold`.
 */
export async function withSite(files, use) {
  const packaged = (name) => [`ninefold/${name}`, readFileSync(join(PACKAGE, name))];
  const browser = await launch();
  const site = await serveFiles([...readdirSync(PACKAGE).map(packaged), ...files]);
  try {
    return await use(browser, site.address);
  } finally {
    await browser.close();
    site.close();
  }
}
