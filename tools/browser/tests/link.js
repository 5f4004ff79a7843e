import assert from 'node:assert/strict';
import { analysis, button, choose, lift, shows, type } from '../harness.js';
import { PHONE, fenOf, hasPlies, playFrom, says, sees, serverScenario } from './suite.js';

const POSITION = '8/8/8/8/8/8/4b3/C7 w';

async function meet({ open, serve }) {
  const server = await serve('--allow-host', 'localhost');
  const host = await playFrom((address) => open(server.url + address), POSITION, 'Friend by link');
  const guest = await open(await host.getByLabel('invitation link', { exact: true }).inputValue(), PHONE);
  await sees(guest, 'White is thinking');
  return { server, host, guest };
}

serverScenario('two browsers play to the end behind a token, and a rematch brings the guest along', async (tools) => {
  const { host, guest } = await meet(tools);
  assert.ok(!host.url().includes('token'));
  assert.equal(await guest.locator('.liftable').count(), 0);
  await lift(host, 'a1');
  await choose(host, 'c2');
  await guest.reload();
  await lift(guest, 'e2');
  await choose(guest, 'c2');
  await says(guest, 'You won: White has no tower left');
  await says(host, 'You lost: you have no tower left');
  await shows(host, '8/8/8/8/8/8/2e5/8 w');
  assert.equal(await fenOf(guest), await fenOf(host));

  await button(guest, 'Rematch').click();
  await sees(host, 'Your friend offers a rematch');
  await button(host, 'Accept').click();
  await lift(guest, 'a1');
  await choose(guest, 'a2');
  await says(host, /Your move.*White moved the 3 from a1 to a2/);
});

serverScenario('a take-back, a swap and a draw need the other’s consent', async (tools) => {
  const { host, guest } = await meet(tools);
  await type(host, 'Ra1-a2');
  await hasPlies(host, 1);
  await button(host, 'Take back').click();
  await sees(guest, 'Your friend asks for a take-back');
  await button(guest, 'Flip').click();
  await button(guest, 'Decline').click();
  await sees(host, 'Your friend has declined the take-back.');
  await button(host, 'Take back').click();
  await hasPlies(host, 1);
  await button(guest, 'Accept').click();
  await hasPlies(host, 0);

  await button(guest, 'Swap sides').click();
  await button(host, 'Accept').click();
  await says(guest, 'Your move');
  await button(host, 'Offer draw').click();
  await button(guest, 'Accept').click();
  await says(host, 'Draw by agreement');
});

serverScenario('the guest is told when the host asks the engine', async (tools) => {
  const { server, host, guest } = await meet(tools);
  assert.equal((await button(host, 'Hint').count()) + (await button(host, 'Analyse').count()), 0);
  const secret = await tools.open(server.url + analysis(POSITION));
  await secret.getByLabel('Engine', { exact: true }).check();
  await sees(guest, 'asked the engine about 1 position');
});
