import assert from "node:assert/strict";
import { test } from "node:test";
import { Engine, init, Position } from "../pkg/index.js";

test("the package asks for init, which can be tried again and takes a folder", async () => {
  await assert.rejects(init(new URL("../js", import.meta.url)), /cannot load .*js\/\w+\.bin/);
  assert.throws(() => new Position(), /init/);
  assert.throws(() => new Engine(), /init/);
  await init(new URL("../pkg/", import.meta.url));
  const position = new Position();
  await init();
  assert.equal(position.legalMoves().length, 81);
});
