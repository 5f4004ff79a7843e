import assert from "node:assert/strict";
import { on } from "node:events";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import uci from "node-uci";

const BINARY = process.env.DUALCHESS ?? fileURLToPath(new URL("../../target/debug/dualchess", import.meta.url));
const CATAPULT = "8/2dd4/8/8/8/8/8/1BF5 w 0 1";
const PATIENCE = { timeout: 300_000 };

async function start(t) {
  const engine = new uci.Engine(BINARY);
  t.after(() => engine.proc?.kill());
  return engine.init();
}

/** The rest of the answer to one of the engine's own questions, which node-uci has no method for. */
async function ask(engine, question) {
  const [word] = question.split(" ");
  engine.write(question);
  const lines = await engine.getBufferUntil((line) => line?.split(" ")[0] === word);
  return lines.at(-1).slice(word.length + 1);
}

/** Two engines play to the end, and the one that waits checks each move of the other. */
async function playGame(players, limit) {
  const moves = [];
  for (;;) {
    const [mover, waiter] = moves.length % 2 ? players.toReversed() : players;
    await Promise.all(players.map((player) => player.position("startpos", moves)));
    const status = JSON.parse(await ask(waiter, "status"));
    if (status.result !== "none") return { moves, status };
    const { bestmove } = await mover.go(limit);
    assert.ok((await ask(waiter, "moves")).split(" ").includes(bestmove), `${bestmove} after ${moves.join(" ")}`);
    moves.push(bestmove);
  }
}

test("the client reads the engine's name and options", PATIENCE, async (t) => {
  const engine = await start(t);
  assert.match(engine.id.name, /^dualchess/);
  assert.equal(engine.options.get("Hash").type, "spin");
  assert.equal(engine.options.get("Move Overhead").type, "spin");
  assert.deepEqual(engine.options.get("UCI_Variant").options, ["standard", "full", "small", "tiny"]);
  await engine.quit();
});

for (const [variant, limit] of [
  ["standard", { nodes: 2000 }],
  ["small", { wtime: 300, btime: 300, winc: 1, binc: 1 }],
  ["tiny", { movetime: 5 }],
]) {
  test(`a whole ${variant} game at ${JSON.stringify(limit)}`, PATIENCE, async (t) => {
    const players = [await start(t), await start(t)];
    for (const player of players) {
      await player.setoption("UCI_Variant", variant);
      await player.ucinewgame();
    }
    const { moves, status } = await playGame(players, limit);
    assert.ok(moves.length > 4, moves.join(" "));
    assert.ok(["no_towers", "no_moves", "repetition", "quiet_limit"].includes(status.reason));
  });
}

test("a chain finds the catapult, with its score and line", PATIENCE, async (t) => {
  const engine = await start(t);
  const { bestmove, info } = await engine.chain().position(CATAPULT).go({ depth: 3 });
  assert.match(bestmove, /^Gb1xc1x[cd]7[mx][cd]7$/);
  assert.deepEqual(info.at(-1).score, { unit: "mate", value: 1 });
  assert.equal(info.at(-1).pv, bestmove);
});

test("MultiPV gives a line for each of the searchmoves", PATIENCE, async (t) => {
  const engine = await start(t);
  const searchmoves = ["Ra3a4", "Rc3c4"];
  await engine.setoption("MultiPV", 5);
  await engine.position("startpos");
  const { info } = await engine.go({ searchmoves, depth: 3 });
  const lines = info.filter((line) => line.pv).slice(-2);
  assert.deepEqual(lines.map((line) => line.pv.split(" ")[0]).sort(), searchmoves);
});

test("an infinite search reports until it is stopped", PATIENCE, async (t) => {
  const engine = await start(t);
  await engine.position("startpos");
  for await (const [info] of on(engine.goInfinite(), "data")) {
    if (info.depth >= 3) break;
  }
  const { bestmove } = await engine.stop();
  assert.ok((await ask(engine, "moves")).split(" ").includes(bestmove));
});

test("a finished game has no best move", PATIENCE, async (t) => {
  const engine = await start(t);
  await engine.position(CATAPULT, ["Gb1xc1xc7md7"]);
  assert.equal((await engine.go({ depth: 3 })).bestmove, "(none)");
});
