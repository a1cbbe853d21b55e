import assert from "node:assert/strict";
import { test } from "node:test";
import { Engine, init, Position } from "../pkg/index.js";

test("the package asks for init, which can be tried again and takes a URL", async () => {
  await assert.rejects(init(new URL("missing.bin", import.meta.url)), /cannot load .*missing.bin/);
  await assert.rejects(init(import.meta.url), /cannot load .*init.test.js/);
  assert.throws(() => new Position(), /init/);
  assert.throws(() => new Engine(), /init/);
  await init(new URL("../pkg/core.bin", import.meta.url).href);
  const position = new Position();
  await init();
  assert.equal(position.legalMoves().length, 81);
});
