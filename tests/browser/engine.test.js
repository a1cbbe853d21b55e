// The page and an engine that is a process of its own.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { mainLine, openFile } from "./board.js";
import { cleanUp, folder, isServer, NINEFOLD, openGui, shows, until } from "./support.js";

after(cleanUp);

const read = (name) => readFileSync(join(folder, name), "utf8");

test("a dead engine shows a message and keeps the game, and a closed tab stops the search", {
  skip: !isServer,
}, async (t) => {
  writeFileSync(join(folder, "spy.sh"), `echo $$ > id; tee heard | '${NINEFOLD}'`);
  const page = await openGui(t, ["--engine=sh spy.sh"]);
  await openFile(page, "e5");
  await page.waitForSelector(".percent");
  process.kill(-Number(read("id")), "SIGKILL");
  await shows(page, "#message", "the engine ended");
  assert.equal(await mainLine(page), "e5");
  writeFileSync(join(folder, "heard"), "");
  await page.click("#offer");
  await until(() => /^go /m.test(read("heard")));
  assert.doesNotMatch(read("heard"), /stop/);
  await page.close();
  await until(() => read("heard").includes("stop"));
});
