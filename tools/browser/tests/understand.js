import assert from 'node:assert/strict';
import { analysis, button, lift, shows, type } from '../harness.js';
import { hasPlies, playFrom, says, scenario, sees } from './suite.js';

scenario('a move is said in words, drawn by its kind, and can be replayed', async ({ open }) => {
  const page = await open(analysis('7a/8/8/8/3cb3/2D5/8/8 w moves Tc3-d3xd4+e4'));
  await says(page, 'White sowed the 4 on c3, captured Black’s 2 on e4 and destroyed Black’s 3 on d4.');
  assert.equal(await page.locator('.layer-last .arrow.op-T').count(), 1);
  assert.equal(await page.locator('.layer-last .badge').count(), 2);
  await sees(page, 'T sow');
  await button(page, 'Replay the move').click();
  await shows(page, '7a/8/8/8/3cb3/');
  await shows(page, '7a/8/8/8/3AC3/');
  await lift(page, 'h8');
  await page.locator('.layer-marks .mark').first().waitFor();
});

scenario('a refused click says why', async ({ open }) => {
  const page = await open(analysis('8/2dd4/8/8/8/8/8/1BF5 w'));
  const click = (cell) => page.locator(`[data-cell=${cell}]`).click();
  await page.locator('.board.awake').waitFor();
  await click('c7');
  await says(page, 'The tower on c7 is Black’s');
  await lift(page, 'b1');
  await click('b5');
  await says(page, 'the way from b1 to b5 needs reserve 4, has 2');
  await click('b3');
  await shows(page, '8/2dd4/8/8/8/1B6/');
});

scenario('the coach marks what can be taken, refutes a blunder and offers it back', async ({ open }) => {
  const page = await playFrom(open, 'e6a/8/8/3d4/3B4/8/8/A3F2C w');
  await sees(page, 'Black can capture your 2 on d4');
  assert.ok(await page.locator('.threatened').count());
  await button(page, 'Hint').click();
  await says(page, /Try \S+\.(Capture|Eat|Sow) /);

  await type(page, 'Re1-e4');
  await says(page, /That was a blunder\..*Black can .*your 6 on e4/);
  assert.ok(await page.locator('.arrow.danger').count());
  await hasPlies(page, 2);
  await button(page, 'Take it back').click();
  await hasPlies(page, 0);

  await type(page, 'Re1-e4');
  await hasPlies(page, 2);
  await button(page, 'Keep the move').click();
  await says(page, /Your move\.Black \w+/);
});

scenario('the quiet limit is announced, and explained when it strikes', async ({ open }) => {
  const page = await playFrom(open, '7a/8/8/8/8/8/8/A7 w 98 60', 'Friend here');
  await says(page, 'It is a draw in 2 half-moves unless a tower is taken.');
  await type(page, 'Ra1-a2');
  await says(page, 'It is a draw unless this move takes a tower.');
  await type(page, 'Rh8-h7');
  await says(page, 'no tower was taken in 100 half-moves');
});
