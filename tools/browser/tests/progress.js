import assert from 'node:assert/strict';
import { analysis, button, shows, type } from '../harness.js';
import { PHONE, hasPlies, newGame, playFrom, says, scenario, sees } from './suite.js';

async function resign(page) {
  await button(page, 'Resign').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Resign' }).click();
}

scenario('a game counts for the record unless it was aided, and can be deleted and brought back', async (tools) => {
  const page = await tools.open((await tools.serve()).url);
  await button(page, 'Games').click();
  await sees(page, 'You have no rating yet');
  await page.getByLabel('Your name').fill('Player One');
  await button(page, 'Close').click();
  await page.locator('.player', { hasText: 'Player One' }).waitFor();
  await type(page, 'Rc3-c4');
  await hasPlies(page, 2);
  await resign(page);
  await sees(page, '−175 for your rating, which is now 425.');

  await button(page, 'Rematch').click();
  await hasPlies(page, 1);
  await button(page, 'Hint').click();
  await page.locator('.player', { hasText: 'with hints' }).waitFor();
  await resign(page);
  await sees(page, 'A game with hints does not count');

  await button(page, 'Games').click();
  const first = page.getByRole('link', { name: 'Player One – dualchess, level 2' });
  assert.match(await first.textContent(), /White resigns · 1 move · −175.*Plain: Rc3-c4 · No clock/);
  await button(page, 'Delete Player One – dualchess, level 2').click();
  await button(page, 'Bring back').waitFor();
  await page.reload();
  await button(page, 'Games').click();
  await sees(page, 'Rating 425');
  assert.equal(await first.count(), 0);
  await button(page, 'Deleted').click();
  await button(page, 'Bring back').click();
  await first.click();
  await page.getByRole('link', { name: 'Review the game' }).click();
  await button(page, 'In and out').click();
  const pgn = /\[Date "\d{4}\.\d\d\.\d\d"\][^]*\[White "Player One"\]/.source;
  await page.waitForFunction(
    (it) => [...document.querySelectorAll('textarea')].some(({ value }) => value.match(it)),
    pgn,
  );
});

scenario('a win offers the next level, and its take-back goes on in a copy', async ({ open }) => {
  const page = await playFrom(open, '8/8/8/8/8/8/8/Aa6 w');
  await type(page, 'Ba1+b1');
  await sees(page, 'You win!');
  const won = page.url();
  await button(page, 'Take back').click();
  await says(page, 'Your move');
  assert.notEqual(page.url(), won);
  await page.goto(won);
  await hasPlies(page, 1);
  await button(page, 'Play level 3').click();
  await page.locator('.player', { hasText: 'level 3' }).waitFor();
});

scenario('on a phone, choosing a saved game brings the board into sight', async ({ open, serve }) => {
  const page = await open((await serve()).url, { ...PHONE, viewport: { width: 320, height: 568 } });
  await type(page, 'Rc3-c4');
  await hasPlies(page, 2);
  await button(page, 'Games').click();
  assert.ok(await page.evaluate('scrollY > 100'));
  await page.locator('.listed').click();
  await page.waitForFunction('scrollY === 0');
});

scenario('the editor’s set-up outlasts a reload', async ({ open }) => {
  const page = await open(analysis('startpos'));
  await button(page, 'Set up').click();
  await button(page, 'Empty board').click();
  await button(page, 'black 5').click();
  await page.locator('[data-cell=a8]').click();
  await button(page, 'Black to move').click();
  await page.reload();
  await shows(page, 'e7/8/8/8/8/8/8/8 b');
  await button(page, 'Cancel').click();
  await page.reload();
  await page.locator('.board.awake').waitFor();
  await shows(page, '1a1a1a1a/');
});

scenario('the latest move stays in the list’s view when a card above it grows', async ({ open }) => {
  const page = await open();
  await newGame(page, 'Friend here', 'Plain');
  for (const [index, move] of 'c3c4 b6b5 a1b1 h8g8 g1h1 b8a8 e1d1 d8c8'.split(' ').entries()) {
    await type(page, move);
    await hasPlies(page, index + 1);
  }
  await page.locator('.cards').evaluate((cards) => (cards.style.height = '600px'));
  await page.waitForFunction(() => {
    const list = document.querySelector('.score-sheet');
    const [outer, inner] = [list, list.lastElementChild].map((it) => it.getBoundingClientRect());
    return list.scrollTop > 0 && inner.bottom <= outer.bottom;
  });
});
