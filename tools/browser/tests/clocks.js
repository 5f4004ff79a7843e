import assert from 'node:assert/strict';
import { Server, button, choose, lift, type } from '../harness.js';
import { PHONE, hasPlies, movesOf, newGame, playFrom, says, scenario, sees, serverScenario } from './suite.js';

const clockOf = (page, side) => page.locator(`[data-side=${side}] .clock`);
const reads = (page, side, text) => clockOf(page, side).filter({ hasText: text }).waitFor();

async function secondsOf(page, side) {
  const [minutes, seconds] = (await clockOf(page, side).textContent()).split(':').map(parseFloat);
  return 60 * minutes + seconds;
}

/** Waits until White's clock has lost so many seconds of its three minutes. */
async function runsDown(page, seconds) {
  while ((await secondsOf(page, 'white')) > 180 - seconds) await page.waitForTimeout(100);
}

/** A clock that is read between two readings of another shows no more than the first and no less than the second. */
async function agree(first, second) {
  const [most, shown, least] = [
    await secondsOf(first, 'white'),
    await secondsOf(second, 'white'),
    await secondsOf(first, 'white'),
  ];
  assert.ok(shown <= most + 1 && shown >= least - 1, `${shown} is not between ${least} and ${most}`);
}

/** Two people at one screen make their free moves, so that White's clock runs. */
async function startClock(page) {
  await newGame(page, 'Friend here', 'Plain', '3+2');
  await type(page, 'Rc3-c4');
  await hasPlies(page, 1);
  await type(page, 'Rb6-b5');
  await hasPlies(page, 2);
}

/** The guest has White and a running clock, and reaches the board by the address that `route` gives. */
async function meet(open, host, route, options) {
  await newGame(host, 'Friend by link', 'Plain', 'Black', '3+2');
  const guest = await open(route(await host.getByLabel('invitation link', { exact: true }).inputValue()), options);
  await says(guest, 'Take every enemy tower to win.');
  await type(guest, 'Rc3-c4');
  await says(host, 'Your move');
  await type(host, 'Rb6-b5');
  await hasPlies(guest, 2);
  return guest;
}

scenario('a reload gives no time back, and two tabs show one clock', async ({ open, serve }) => {
  const first = await open((await serve()).url);
  await startClock(first);
  await runsDown(first, 5);
  await first.reload();
  assert.ok((await secondsOf(first, 'white')) <= 177);
  const second = await open(first.url());
  await hasPlies(second, 2);
  await agree(first, second);
  await type(second, 'Ra1-b1');
  await hasPlies(first, 3);
  assert.equal(await secondsOf(first, 'white'), await secondsOf(second, 'white'));
});

serverScenario('two servers on one folder show one clock, which outlasts either', async ({ open, serve, tolerate }) => {
  tolerate(/^WebSocket connection|net::ERR_/);
  const server = await serve();
  const first = await open(server.url);
  await startClock(first);
  await runsDown(first, 4);
  const other = await Object.assign(new Server(), { data: server.data }).start();
  try {
    const second = await open(other.url + new URL(first.url()).hash);
    assert.ok((await secondsOf(second, 'white')) <= 177);
    await agree(first, second);
    await other.kill();
    await runsDown(first, 7);
  } finally {
    await other.kill();
  }
});

serverScenario('a guest whose network drops is told that the clock runs on, and it does', async (tools) => {
  tools.tolerate(/^WebSocket connection|net::ERR_/);
  const server = await tools.serve();
  const [line, host] = [await tools.proxy(server), await tools.open(server.url)];
  const guest = await meet(tools.open, host, (link) => line.through(link), PHONE);
  line.cut();
  await says(guest, 'The clock runs on if your friend is still there.');
  await reads(guest, 'white', '?');
  await runsDown(host, 4);
  line.hangUp();
  await sees(host, 'not here');
  await sees(guest, 'The connection is lost');
  await agree(host, guest);

  line.mend();
  await says(guest, 'Your move');
  assert.doesNotMatch(await clockOf(guest, 'white').textContent(), /\?/);
  await agree(host, guest);
  await type(guest, 'Ra1-b1');
  await hasPlies(host, 3);
});

serverScenario('behind --host and a TLS proxy a guest plays, by name and with premoves', async (tools) => {
  const server = await tools.serve('--host', '127.0.0.2', '--allow-host', 'board.localhost');
  const [proxy, trusting] = [await tools.proxy(server, 'board.localhost'), { ignoreHTTPSErrors: true }];
  const host = await tools.open(proxy.through(server.url), trusting);
  const guest = await meet(tools.open, host, (link) => link, trusting);
  assert.match(guest.url(), /^https:\/\/board\.localhost:\d+\/\?invite=/);
  await guest.getByLabel('Your name').fill('<b>Guest 1');
  await guest.keyboard.press('Tab');
  await sees(host, '<b>Guest 1');
  assert.deepEqual([await guest.title(), await host.title()], ['Your turn – Dual chess', 'Dual chess']);

  await lift(host, 'b5');
  await choose(host, 'b4');
  await says(host, 'Your premove: Rb5-b4.');
  await type(guest, 'Ra1-b1');
  await hasPlies(guest, 4);
  await type(host, 'Rd6-d5');
  await button(host, 'Cancel the premove').click();
  await says(host, 'White is thinking');
  await type(host, 'Rb4-a4');
  await says(host, 'Your premove: Rb4-a4.');
  await type(guest, 'Ra3-a4');
  await sees(host, 'Your premove Rb4-a4 can no longer be made.');
  assert.deepEqual((await movesOf(host)).slice(2), ['Ra1-b1', 'Rb5-b4', 'Ra3-a4']);
});

scenario('the clock stands while the coach asks', async ({ open }) => {
  const page = await playFrom(open, 'e6a/8/8/3d4/3B4/8/8/A3F2C w', '3+2');
  for (const answer of ['Take it back', 'Keep the move']) {
    await says(page, 'Your move');
    await type(page, 'Re1-e4');
    await button(page, answer).waitFor();
    const other = await page.context().newPage();
    await other.goto(page.url());
    await says(other, 'Paused.');
    await other.close();
    await button(page, answer).click();
  }
  await hasPlies(page, 2);
  await runsDown(page, 2);
});
