import assert from 'node:assert/strict';
import { analysis, button, shows, type } from '../harness.js';
import { movesOf, paste, scenario, sees, serverScenario } from './suite.js';

const GAME = analysis('startpos moves Rc3-c4 Rb6-b5');
const name = (page) => page.getByLabel('Name of the analysis');
const isSaved = (page) => page.waitForFunction(() => !Object.keys(localStorage).some((key) => key.includes('unsaved')));

async function listed(page) {
  await isSaved(page);
  await button(page, 'Library').click();
  await page.locator('.library').waitFor();
  return page.locator('.listed strong').allTextContents();
}

scenario('an analysis outlasts a link, an import, the editor and its browser', async ({ open, serve }) => {
  const { url } = await serve();
  const page = await open(url + GAME);
  await name(page).fill('Mine');
  await page.getByLabel('Comment').fill('A thought');
  await button(page, 'Flip').click();
  await page.goto(url + analysis('startpos', 'tiny'));
  await shows(page, '1a1a/');
  await paste(page, '[Event "Imported"]\n\n1. Ra1-b1 *');
  await shows(page, '1a1a1a1a/');
  await button(page, 'Set up').click();
  await button(page, 'Done').click();
  await page.locator('.tree .muted').waitFor();
  assert.deepEqual((await listed(page)).sort(), ['Analysis', 'Imported', 'Mine']);
  await button(page, 'Delete Mine').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Undo' }).click();
  await button(page, 'Delete Mine').waitFor();

  const elsewhere = await open(`${url}#/analyse`);
  await listed(elsewhere);
  await elsewhere.getByRole('link', { name: 'Mine' }).click();
  await sees(elsewhere, 'A thought');
  assert.equal(await elsewhere.locator('.cell').first().getAttribute('data-cell'), 'h1');
});

scenario('every edit can be undone and redone', async ({ open }) => {
  const page = await open(GAME);
  const state = async () => [await name(page).inputValue(), await page.locator('.tree').textContent()];
  const states = [];
  await page.locator('.board.awake').waitFor();
  await button(page, 'Previous move').click();
  for (const edit of [
    () => type(page, 'Rd6-d5').then(() => page.locator('.variation').waitFor()),
    () => page.getByLabel('Comment').pressSequentially('Good'),
    () => button(page, 'Make main line').click(),
    () => name(page).fill('Renamed'),
    () => button(page, 'Delete from here').click(),
  ]) {
    states.push(await state());
    await edit();
    assert.notDeepEqual(await state(), states.at(-1));
  }
  for (const earlier of states.toReversed()) {
    await button(page, 'Undo').click();
    assert.deepEqual(await state(), earlier);
  }
  await page.keyboard.press('Control+Shift+Z');
  await page.reload();
  await page.locator('.variation').waitFor();
  assert.deepEqual(await state(), states[1]);
});

scenario('two tabs on one analysis lose nothing of each other’s', async ({ open, serve }) => {
  const first = await open((await serve()).url + GAME);
  await name(first).fill('Shared');
  await isSaved(first);
  const second = await open(first.url());
  await second.getByLabel('Comment').fill('second');
  await isSaved(second);
  await first.getByLabel('Comment').fill('first');
  await sees(first, 'yours goes on as a copy');
  assert.deepEqual((await listed(first)).sort(), ['Shared', 'Shared (copy)']);
  await first.getByRole('link', { name: /^Shared(?! \()/ }).click();
  await sees(first, 'second');

  await first.getByLabel('Comment').fill('both');
  await isSaved(first);
  await second.evaluate(() => dispatchEvent(new Event('focus')));
  await sees(second, 'both');
});

serverScenario('what is typed while the server is away is saved later', async ({ open, serve, tolerate }) => {
  tolerate(/^WebSocket connection|net::ERR_/);
  const server = await serve();
  const page = await open(server.url + GAME);
  await page.locator('.board.awake').waitFor();
  await server.kill();
  await page.getByLabel('Comment').fill('Offline');
  await page.close();
  await server.start();
  const next = await page.context().newPage();
  await next.goto(`${server.url}#/analyse`);
  await sees(next, 'Offline');
});

scenario('the analysis that version 0.1.0 kept in the browser is taken over, once', async ({ open, serve }) => {
  const page = await open((await serve()).url);
  const node = (parent, move, comment) => ({ move, mass: 1, route: [], fen: '', parent, comment, glyphs: [] });
  const nodes = [node(null, 'Rc3-c4', 'Old words'), node(null, 'Ra1-b1', ''), node(0, 'Rb6-b5', '')];
  const fen = '1a1a1a1a/a1a1a1a1/1a1a1a1a/8/8/A1A1A1A1/1A1A1A1A/A1A1A1A1 w 0 1';
  await page.evaluate(
    (study) => Object.assign(localStorage, { 'dualchess.1.study': study, 'dualchess.1.study-move': '1' }),
    JSON.stringify({ variant: 'standard', fen, tags: [], comment: '', nodes }),
  );
  await page.getByRole('link', { name: 'Analyse' }).click();
  await sees(page, 'Old words');
  assert.deepEqual(await movesOf(page), ['Rc3-c4', 'Ra1-b1', 'Rb6-b5']);
  assert.equal(await page.locator('.tree [aria-current] .notation').textContent(), 'Ra1-b1');
  await page.reload();
  assert.deepEqual(await listed(page), ['Earlier analysis']);
});

scenario('a file that is not UTF-8 is shown in each encoding before it is read', async ({ open }) => {
  const page = await open(analysis('startpos'));
  await button(page, 'In and out').click();
  const buffer = Buffer.from('1. Ra1-b1 {Bia\xb3e mog\xb3y zagra\xe6 lepiej} *', 'latin1');
  await page.locator('input[type=file]').setInputFiles({ name: 'game.pgn', mimeType: 'text/plain', buffer });
  assert.match(await page.getByLabel('Preview').inputValue(), /Bia\ufffde mog\ufffdy/);
  await button(page, 'Use this encoding').click();
  await sees(page, 'the byte 0xB3 in column 15 is not UTF-8');
  await page.getByLabel('Encoding', { exact: true }).selectOption('windows-1250');
  assert.match(await page.getByLabel('Preview').inputValue(), /Białe mogły zagrać/);
  await button(page, 'Use this encoding').click();
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await sees(page, 'Białe mogły zagrać lepiej');
});

scenario('a link is followed even if the game that is left sets its address at that moment', async ({ open }) => {
  const page = await open();
  await page.locator('.board.awake').waitFor();
  await page.evaluate(() => {
    const game = location.hash;
    location.hash = '#/analyse';
    history.replaceState(null, '', game);
  });
  await page.getByLabel('Comment').waitFor();
});
