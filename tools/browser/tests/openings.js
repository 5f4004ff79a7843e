import assert from 'node:assert/strict';
import { analysis, button, type } from '../harness.js';
import { fenOf, hasPlies, movesOf, newGame, says, scenario, sees, serverScenario, start } from './suite.js';

const chosenOpening = (page) =>
  page.getByRole('group', { name: 'Opening' }).locator('[aria-pressed=true]').textContent();
const sideAtBottom = (page) => page.locator('.below .player', { hasText: 'You' }).getAttribute('data-side');

async function pgnOf(page) {
  await button(page, 'Analyse').click();
  await button(page, 'In and out').click();
  await page.waitForFunction(() => document.querySelector('[readonly][aria-label=PGN]')?.value);
  const pgn = await page.getByLabel('PGN', { exact: true }).inputValue();
  await button(page, 'Close').click();
  return pgn;
}

/** The explorer's rows: each move, and how far its score is from level. */
async function bookMoves(page) {
  await button(page, 'Book').click();
  await page.locator('.book .line .move').first().waitFor();
  const read = (rows) =>
    rows.map((row) => [row.firstChild.textContent, Number(/[\d.]+/.exec(row.children[1].textContent))]);
  return new Map(await page.locator('.book .line:not(.key)').evaluateAll(read));
}

const isLevel = (book, move) => book.get(move) < Math.min(...book.values()) + 0.25;

scenario('the swap is the default between people and from level 7, unless another was chosen', async ({ open }) => {
  const page = await open();
  await button(page, 'New game').click();
  for (const [level, opening] of Object.entries({ 2: 'Plain', 6: 'Plain', 7: 'Swap' })) {
    await page.getByLabel('Level').last().fill(level);
    assert.equal(await chosenOpening(page), opening);
  }
  await page.getByLabel('Level').last().fill('1');
  await button(page, 'Friend here').click();
  assert.equal(await chosenOpening(page), 'Swap');
  await start(page, 'By lot');
  await button(page, 'New game').click();
  assert.equal(await chosenOpening(page), 'By lot');
});

scenario('the engine takes the better side of an offer, which the record and the review know', async ({ open }) => {
  const book = await bookMoves(await open(analysis('startpos')));
  const page = await open();
  await newGame(page, 'Swap', 'Offer');
  await says(page, 'Offer a level first move');
  await button(page, 'Hint').click();
  assert.ok(isLevel(book, /Try (\S+)\./.exec(await page.getByText(/^Try /).textContent())[1]));

  await type(page, [...book.keys()][0]);
  await says(page, 'Your opponent chose White. Your move.');
  assert.equal(await sideAtBottom(page), 'black');
  await button(page, 'Take back').click();
  await hasPlies(page, 0);
  await type(page, 'Rc3-c4');
  await sees(page, 'Your opponent chose Black, so you play White.');
  await hasPlies(page, 2);
  assert.equal(await sideAtBottom(page), 'white');

  assert.match(await pgnOf(page), /\[OfferedBy "White"\]\n\[Opening "swap"\]\n\[OpeningPlies "1"\][^]*1\. Rc3-c4 /);
  await button(page, 'Review').click();
  await button(page, 'Review the game').click();
  await page.locator('.graph').waitFor();
  await page.locator('progress').waitFor({ state: 'detached' });
  assert.equal(await page.locator('.fault-entry, .moment', { hasText: /(?<!\d)1\.Rc3-c4/ }).count(), 0);
});

scenario('the engine offers a level move, and in the rematch it chooses', async ({ open }) => {
  const book = await bookMoves(await open(analysis('startpos')));
  const page = await open();
  await newGame(page, 'Swap', 'Choose');
  await says(page, 'Choose your side');
  await page.reload();
  await says(page, 'Choose your side');
  assert.ok(isLevel(book, (await movesOf(page))[0]));
  assert.equal(await page.locator('.liftable').count(), 0);
  await button(page, 'Play White').click();
  await hasPlies(page, 2);
  assert.equal(await sideAtBottom(page), 'white');
  await button(page, 'Resign').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Resign' }).click();
  await button(page, 'Rematch').click();
  await says(page, 'Offer a level first move');
});

scenario('an offer of three moves is made by one player, for both sides', async ({ open }) => {
  const page = await open();
  await newGame(page, 'Swap', 'Three moves', 'Offer');
  for (const [move, side] of Object.entries({ 'Ra1-a2': 'White', 'Rf6-f5': 'Black', 'Ba2+a3': 'White' })) {
    await says(page, `of 3, for ${side}`);
    await type(page, move);
  }
  await says(page, 'Your opponent chose White. Your move.');
  await newGame(page, 'Choose');
  await says(page, 'Choose your side');
  await hasPlies(page, 3);
});

serverScenario('a guest chooses a side', async ({ open, serve }) => {
  const host = await open((await serve('--allow-host', 'localhost')).url);
  await newGame(host, 'Friend by link');
  const guest = await open(await host.getByLabel('invitation link', { exact: true }).inputValue());
  await type(host, 'Rf2-e2');
  await says(host, 'Your opponent is choosing a side');
  await button(guest, 'Play White').click();
  await says(host, 'Your opponent chose White');
  await type(host, 'Rb6-b7');
  await says(guest, 'Your move');
});

scenario('openings by lot differ, also in a variant without a book', async ({ open }) => {
  const [page, seen] = [await open(), new Set()];
  for (let game = 0; seen.size < 2; game++) {
    assert.ok(game < 10);
    await newGame(page, 'Friend here', 'By lot');
    await page.locator('.board.awake').waitFor();
    seen.add(await fenOf(page));
  }
  await sees(page, 'were drawn by lot');
  assert.equal(await button(page, 'Take back').getAttribute('aria-disabled'), 'true');
  await button(page, 'New game').click();
  await page.getByLabel('Variant').selectOption('small');
  await start(page);
  await hasPlies(page, 3);
  assert.match(await pgnOf(page), /\[Opening "lot"\]\n\[OpeningPlies "3"\]/);
});

scenario('the explorer lists every first move, and follows the board out of the book', async ({ open }) => {
  const page = await open(analysis('startpos'));
  const book = await bookMoves(page);
  assert.deepEqual([book.size, isLevel(book, 'Rc3-c4')], [41, false]);
  await page.locator('.book .line > .move').first().click();
  await says(page, 'Black to move');
  assert.match([...(await bookMoves(page)).keys()][0], /^R[a-h][678]/);

  for (const [address, words] of [
    [analysis('7a/8/8/8/8/8/8/AA6 w'), 'not in the book'],
    [analysis('startpos', 'tiny'), 'has no opening book'],
  ]) {
    const other = await open(address);
    await button(other, 'Book').click();
    await sees(other, words);
  }
});
