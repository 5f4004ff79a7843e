import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { analysis, button, choose, lift, shows, type } from '../harness.js';
import { fenOf, movesOf, scenario, sees } from './suite.js';

const CATAPULT = '8/2dd4/8/8/8/8/8/1BF5 w 0 1';
const ANIMATED = { reducedMotion: 'no-preference' };
const labelOf = (page, cell) => page.locator(`[data-cell=${cell}]`).getAttribute('aria-label');

scenario('a move, a merge and a unit’s meal are made by clicking', async ({ open }) => {
  const page = await open(analysis('7a/8/8/3a4/8/2Ba4/2A5/8 w'), ANIMATED);
  await lift(page, 'c3');
  await choose(page, 'b4');
  await lift(page, 'd3');
  await choose(page, 'd2');
  await lift(page, 'c2');
  await choose(page, 'd2', 'Merge');
  await lift(page, 'd5');
  await choose(page, 'c5');
  await lift(page, 'b4');
  await choose(page, 'b5');
  await lift(page, 'c5');
  await choose(page, 'b5', 'Eat');
  await shows(page, '7a/8/8/1a6/8/8/3B4/8 w');
  assert.deepEqual(await movesOf(page), ['Rc3-b4', 'Rd3-d2', 'Bc2+d2', 'Rd5-c5', 'Rb4-b5', 'Gc5xb5']);
});

scenario('R, B and G have marks of different shapes', async ({ open }) => {
  const page = await open(analysis(CATAPULT));
  await lift(page, 'b1');
  await page.locator('.layer-marks .op-G').waitFor();
  const shapes = ['R', 'B', 'G'].map((letter) =>
    page
      .locator(`.layer-marks .op-${letter}`)
      .first()
      .evaluate((mark) => [...mark.children].map(({ tagName }) => tagName).join()),
  );
  assert.equal(new Set(await Promise.all(shapes)).size, 3);
  assert.equal(await page.locator('.layer-marks .op-R').count(), 5);
});

scenario('an eating chain is built cell by cell, with a preview and a way back', async ({ open }) => {
  const page = await open(analysis(CATAPULT), ANIMATED);
  await lift(page, 'b1');
  await choose(page, 'c1', 'Eat');
  await sees(page, 'Reserve 7');
  await choose(page, 'd7', 'Eat');
  assert.equal(await labelOf(page, 'd7'), 'd7, white 2');
  await button(page, 'Back').click();
  await choose(page, 'c7', 'Eat');
  await choose(page, 'd7', 'Merge');
  assert.equal(await labelOf(page, 'd7'), 'd7, white 6');
  assert.equal(await fenOf(page), CATAPULT);
  await button(page, 'Play').click();
  await shows(page, '8/3F4/8/8/8/8/8/8 b');
  await sees(page, 'White wins: Black has no tower');
});

scenario('a sowing chooses between merging and destroying on each cell', async ({ open }) => {
  const page = await open(analysis('7a/8/8/8/3cb3/2D5/8/8 w'), ANIMATED);
  await lift(page, 'c3');
  await button(page, 'Sow').click();
  await sees(page, '3 units left to sow');
  await choose(page, 'd3');
  await sees(page, '2 units left to sow');
  assert.equal(await button(page, 'Play').isDisabled(), true);
  await choose(page, 'd4', 'Destroy');
  await choose(page, 'e4', 'Merge');
  await button(page, 'Play').click();
  await shows(page, '7a/8/8/8/3AC3/2AA4/8/8 b');
});

scenario('a burst is confirmed by a second click on its last cell', async ({ open }) => {
  const page = await open(analysis('7a/8/8/8/2b5/2DA4/8/8 w'), ANIMATED);
  await lift(page, 'c3');
  await button(page, 'Burst').click();
  await sees(page, '2 or 4 parts left to place');
  await choose(page, 'c4', 'Destroy');
  await choose(page, 'd3');
  await sees(page, 'Sc3xc4+d3');
  await page.locator('[data-cell=d3]').click();
  await shows(page, '7a/8/8/8/2B5/3C4/8/8 b');
  assert.deepEqual(await movesOf(page), ['Sc3+d3xc4']);
});

scenario('births are offered at a centre, with a choice of mass', async ({ open }) => {
  const page = await open(analysis('7a/8/8/8/8/8/1FDD4/8 w'), ANIMATED);
  await choose(page, 'c3', 'Birth, leaving 3');
  await shows(page, '7a/8/8/8/8/2C5/1FDD4/8 b');
});

scenario('a tower can be dragged', async ({ open }) => {
  const page = await open(analysis(CATAPULT));
  await page.locator('.liftable[data-cell=c1]').dragTo(page.locator('[data-cell=f4]'));
  await shows(page, '8/2dd4/8/8/5F2/8/8/1B6 b');
});

scenario('a move can be typed, and a wrong one is told why', async ({ open }) => {
  const page = await open(analysis(CATAPULT));
  await type(page, 'Rb1-b5');
  await sees(page, 'needs reserve 4, has 2');
  await type(page, 'gb1xc1xc7md7');
  await shows(page, '8/3F4/8/8/8/8/8/8 b');
});

scenario('a sowing can be made with the keyboard alone', async ({ open }) => {
  const page = await open(analysis('7a/8/8/8/8/8/1b6/C7 w'));
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await page.locator('.board.awake').waitFor();
  while (!(await page.evaluate(() => document.activeElement.dataset.cell))) await press('Tab');
  await press('Enter', 't', 'ArrowUp', 'Enter');
  await sees(page, 'Ta1-a2');
  await press('ArrowRight', 'Enter');
  await page.getByRole('menu').waitFor();
  await press('ArrowDown', 'Enter');
  await sees(page, 'Ta1-a2xb2');
  await press('Enter');
  await shows(page, '7a/8/8/8/8/8/AA6/A7 b');
});

scenario('a phone plays by touch, with nothing wider than its screen', async ({ open }) => {
  const page = await open(analysis(CATAPULT), {
    viewport: { width: 360, height: 740 },
    hasTouch: true,
    isMobile: true,
  });
  await page.locator('.liftable[data-cell=b1]').tap();
  await page.locator('[data-cell=c1][title="Merge or Eat"]').tap();
  await page.getByRole('menuitem', { name: 'Merge' }).tap();
  await shows(page, '8/2dd4/8/8/8/8/8/2H5 b');
  for (const mode of ['Play', 'Learn', 'Puzzles', 'Analyse']) {
    await page.getByRole('link', { name: mode, exact: true }).tap();
    await page.locator(`.stage.${mode.toLowerCase()} .board.awake`).waitFor();
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, mode);
  }
});

scenario('a sowing is built in the widest position', async ({ open }) => {
  const lines = readFileSync(new URL('../../../positions/wide.txt', import.meta.url), 'utf8')
    .trim()
    .split('\n');
  const count = (line) => Number(/; perft (\d+)/.exec(line)?.[1] ?? 0);
  const widest = lines.filter((line) => !line.includes('variant')).sort((a, b) => count(b) - count(a))[0];
  assert.ok(count(widest) > 10_000);
  const page = await open(analysis(widest.split(';')[0]));
  await page.locator('.liftable').first().click();
  await button(page, 'Sow').click();
  for (let cells = 0; cells < 5; cells++) {
    const offered = page.locator('.cell[title]:not([title=""])').first();
    const hasChoice = (await offered.getAttribute('title')).includes(' or ');
    await offered.click();
    if (hasChoice) await page.getByRole('menuitem').first().click();
  }
  await button(page, 'Play').click();
  await page.locator('.tree .move').waitFor();
  assert.match((await movesOf(page))[0], /^T[a-h]\d([-+x][a-h]\d){5}$/);
});
