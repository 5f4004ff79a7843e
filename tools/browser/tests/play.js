import assert from 'node:assert/strict';
import { button, choose, lift, shows, type } from '../harness.js';
import { hasPlies, movesOf, newGame, playFrom, scenario, sees, start } from './suite.js';

scenario('a stranger lands in a game, and sees the engine’s answer and plan', async ({ open }) => {
  const page = await open();
  await sees(page, 'Take every enemy tower');
  await lift(page, 'c3');
  await choose(page, 'c4');
  await hasPlies(page, 2);
  await sees(page, 'Black’s plan');
  assert.match(await page.locator('.plan .chip').textContent(), /^(Safe|Normal|Risky)$/);

  await page.keyboard.press('Home');
  await shows(page, '1a1a1a1a/a1a1a1a1/1a1a1a1a/8/8/');
  await page.keyboard.press('End');
  await button(page, 'Take back').click();
  await hasPlies(page, 0);
  await button(page, 'Flip').click();
  assert.equal(await page.locator('.cell').first().getAttribute('data-cell'), 'h1');
  await button(page, 'Swap sides').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Swap sides' }).click();
  await hasPlies(page, 1);
  await button(page, 'Resign').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Resign' }).click();
  await sees(page, 'You lost: you resigned');
  await button(page, 'Games').click();
  await page.getByRole('dialog').getByText('Black resigns').waitFor();
});

scenario('a game against the engine is played to its end by following the hints', async ({ open }) => {
  const page = await open();
  await button(page, 'New game').click();
  await page.getByLabel('Variant').selectOption('custom');
  for (const [name, value] of Object.entries({
    'Board width': 3,
    'Board height': 3,
    'Starting rows': 1,
    'Quiet half-moves to a draw': 10,
  })) {
    await page.getByLabel(name, { exact: true }).fill(String(value));
  }
  await page.getByLabel('Level').last().fill('1');
  await start(page);
  await page.getByLabel('Coach').uncheck();
  for (let plies = 0; ; plies += 2) {
    await page.locator('.result, .board.awake').waitFor();
    if (await page.locator('.result').count()) break;
    await button(page, 'Hint').click();
    await type(page, /Try (\S+)\./.exec(await page.getByText(/^Try /).textContent())[1]);
    await page.locator('.score-sheet .move').nth(plies).waitFor();
  }
  assert.match(await page.locator('.result p').textContent(), /^(You won|You lost|Draw)/);
  const moves = await movesOf(page);
  await page.getByRole('link', { name: 'Review the game' }).click();
  await page
    .locator('.graph .column')
    .nth(moves.length - 1)
    .waitFor();
});

scenario('two engines play a game out, and can be paused', async ({ open }) => {
  const page = await open();
  await newGame(page, 'Two engines');
  await page.locator('.score-sheet .move').nth(1).waitFor();
  await button(page, 'Pause').click();
  await sees(page, 'Paused.');
  const plies = (await movesOf(page)).length;
  await button(page, 'Go on').click();
  await page.locator('.score-sheet .move').nth(plies).waitFor();

  const ending = await playFrom(open, '8/8/8/8/8/8/8/aO6 w 99 60', 'Two engines');
  await ending.locator('.result').waitFor();
});

scenario('in party mode every second move of each side is made by the dice', async ({ open }) => {
  const page = await open();
  await button(page, 'New game').click();
  await page.getByLabel('Party mode').check();
  await start(page, 'Friend here', 'Plain');
  await type(page, 'Rc3-c4');
  await hasPlies(page, 1);
  await type(page, 'Rb6-b5');
  await hasPlies(page, 4);
  const marked = await page.locator('.score-sheet .move').allTextContents();
  assert.deepEqual(
    marked.map((move) => move.endsWith('dice')),
    [false, false, true, true],
  );
  await button(page, 'Take back').click();
  await hasPlies(page, 1);
});

scenario('a clock that runs out loses the game', async ({ open }) => {
  const page = await open();
  await button(page, 'New game').click();
  await button(page, 'Other').click();
  await page.getByLabel('Minutes').fill('0.05');
  await start(page, 'Friend here', 'Plain');
  await type(page, 'Rc3-c4');
  await hasPlies(page, 1);
  await type(page, 'Rb6-b5');
  await sees(page, 'Black wins: White has run out of time');
  assert.deepEqual(await page.locator('.clock').allTextContents(), ['0:03.0', '0:00.0']);
});

scenario('a mistaken custom variant is named', async ({ open }) => {
  const page = await open();
  await button(page, 'New game').click();
  await page.getByLabel('Variant').selectOption('custom');
  await page.getByLabel('Board height').fill('5');
  await button(page, 'Start').click();
  await sees(page, 'with 5 ranks it must be from 1 to 2');
});

scenario('a wrong value in a hidden field does not stop a game from starting', async ({ open }) => {
  const page = await open();
  await button(page, 'New game').click();
  await button(page, 'Other').click();
  await page.getByLabel('Minutes').fill('');
  await page.getByLabel('Variant').selectOption('custom');
  await page.getByLabel('Board width').fill('99');
  await page.getByLabel('Variant').selectOption('tiny');
  await start(page, 'None');
  assert.equal(await page.locator('.cell').count(), 16);
});
