import assert from 'node:assert/strict';
import { fileURLToPath } from 'node:url';
import { analysis, button, shows, type } from '../harness.js';
import { fenOf, hasPlies, movesOf, newGame, scenario, sees, serverScenario } from './suite.js';

const FICKLE = `"${process.execPath}" "${fileURLToPath(new URL('fickle-engine.js', import.meta.url))}"`;

serverScenario('a reload, and a server that is killed, lose no game', async ({ open, serve, tolerate }) => {
  tolerate(/^WebSocket connection|net::ERR_/);
  const server = await serve();
  const page = await open(server.url);
  await page.getByLabel('Coach').uncheck();
  await newGame(page, '15+10');
  await type(page, 'Rc3-c4');
  await hasPlies(page, 2);
  const moves = await movesOf(page);
  await page.reload();
  await hasPlies(page, 2);

  await page.locator('.board.awake').waitFor();
  await server.kill();
  await sees(page, 'The connection is lost');
  await page.locator('.to-move .clock', { hasText: '?' }).waitFor();
  await type(page, 'Ra1-b1');
  await server.start();
  await hasPlies(page, 4);
  assert.deepEqual((await movesOf(page)).slice(0, 3), [...moves, 'Ra1-b1']);
  assert.equal(await page.getByText('The connection is lost').isVisible(), false);
});

serverScenario('an attached engine that dies is replaced, in play and in analysis', async ({ open, serve }) => {
  const page = await open((await serve('--engine', FICKLE)).url);
  await sees(page, '<i>Fickle</i>, level 2');
  await page.getByLabel('Coach').uncheck();
  await type(page, 'Rc3-c4');
  await hasPlies(page, 2);
  await type(page, 'Ra1-b1');
  await sees(page, /has failed.*A new one carries on/);
  await hasPlies(page, 4);

  await page.evaluate(() => document.querySelector('.toasts').replaceChildren());
  await button(page, 'Analyse').click();
  await page.getByLabel('Engine', { exact: true }).check();
  await page.locator('.line').first().waitFor();
  await button(page, 'First move').click();
  await sees(page, /has failed.*A new one carries on/);
  await page.locator('.line').first().waitFor();
});

scenario('names and comments from a PGN stay text', async ({ open }) => {
  const markup = '<img src=x onerror=alert(1)>';
  const page = await open(analysis('startpos'));
  await button(page, 'In and out').click();
  await page.getByLabel('Paste a FEN or a PGN').fill(`[White "${markup}"]\n\n1. Rc3-c4 {${markup}} *`);
  await button(page, 'Load').click();
  await sees(page, `${markup} – ?`);
  assert.equal(await page.locator('.comment').textContent(), markup);
  assert.equal(await page.locator('main img').count(), 0);
});

scenario('a bad link says what is wrong, and leaves a board that works', async ({ open }) => {
  const page = await open(analysis('8/8/8/8/8/8/8/Aa6 w 0 1\nquit'));
  await sees(page, "'quit' follows the");
  await shows(page, '1a1a1a1a/');
  const lost = await open('#/play/0123');
  await sees(lost, 'There is no such game');
  await lost.locator('.board.awake').waitFor();
  assert.equal(await fenOf(lost), await fenOf(page));
});

serverScenario('a page without the token says how to get in, and a bookmark then works', async (tools) => {
  tools.tolerate(/401|^WebSocket connection|net::ERR_/);
  const server = await tools.serve();
  const bookmark = `${new URL(server.url).origin}/${analysis('startpos moves c3c4')}`;
  const page = await tools.open(bookmark.replace('#', '?token=wrong#'));
  await sees(page, 'That is not this board’s token');
  await page.getByLabel('Address or token').fill(server.url);
  await button(page, 'Open the board').click();
  await type(page, 'g7g6');
  await shows(page, '1a1a1a1a/a1a1a3/1a1a1aaa/8/2A5/');
  assert.ok(!page.url().includes('token'));

  const later = await page.context().newPage();
  await later.goto(bookmark);
  await later.locator('.board.awake').waitFor();
  await page.context().clearCookies();
  await server.kill();
  await server.start();
  await sees(later, 'This board needs its token');
});
