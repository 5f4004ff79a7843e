import assert from 'node:assert/strict';
import { analysis, button, choose, lift, shows } from '../harness.js';
import { PHONE, hasPlies, movesOf, newGame, scenario, sees } from './suite.js';

const CENTRE = '7a/8/8/8/8/8/1DD4A/B7 w';
const cell = (page, name) => page.locator(`[data-cell=${name}]`);

async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

scenario('choosing another tower, or clicking twice, plays nothing', async ({ open }) => {
  const page = await open(analysis(CENTRE));
  await lift(page, 'b2');
  await cell(page, 'c2').dblclick();
  await page.getByRole('menuitem', { name: 'Pick up' }).click();
  await page.locator('.selected[data-cell=c2]').waitFor();
  await page.keyboard.press('Escape');
  await cell(page, 'c3').dblclick();
  await page.getByRole('menuitem', { name: 'Birth' }).waitFor();
  await page.keyboard.press('Escape');
  await lift(page, 'h2');
  await choose(page, 'h3');
  await shows(page, '7a/8/8/8/8/7A/');
  assert.deepEqual(await movesOf(page), ['Rh2-h3']);
});

scenario('a double tap or a swipe plays nothing', async ({ open }) => {
  const page = await open(analysis(CENTRE), PHONE);
  await page.locator('.board.awake').waitFor();
  const [[x, y], [, toY]] = [await middleOf(cell(page, 'b2')), await middleOf(cell(page, 'b5'))];
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => session.send('Input.dispatchTouchEvent', { type, touchPoints });
  await touch('touchStart', { x, y });
  for (const share of [0.2, 0.6, 1, 1]) await touch('touchMove', { x, y: y + share * (toY - y) });
  await touch('touchEnd');
  await page.waitForFunction(() => scrollY > 0);

  for (const name of ['b2', 'c2', 'c2']) await cell(page, name).tap();
  await page.keyboard.press('Escape');
  await lift(page, 'h2');
  await choose(page, 'h3');
  await shows(page, '7a/8/8/8/8/7A/');
  assert.deepEqual(await movesOf(page), ['Rh2-h3']);
});

scenario('a click outlasts a redraw, counts once, and leaves the focus where it was', async ({ open }) => {
  const page = await open();
  await newGame(page, 'Two engines');
  await page.mouse.move(...(await middleOf(button(page, 'Pause'))));
  await page.mouse.down();
  await page
    .locator('.score-sheet .move')
    .nth((await movesOf(page)).length)
    .waitFor();
  await page.mouse.up();
  await sees(page, 'Paused.');
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  assert.equal(await page.locator(':focus').textContent(), 'Go on');
  const plies = (await movesOf(page)).length;
  await button(page, 'Swap sides').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Swap sides' }).click();
  await page.keyboard.press('Home');
  await page.keyboard.press('End');
  await sees(page, 'Paused.');
  await hasPlies(page, plies);
});

scenario('the arrow keys step after any control has been used', async ({ open }) => {
  const page = await open(analysis('7a/8/8/8/8/8/8/C7 w'));
  await lift(page, 'a1');
  await button(page, 'Sow').click();
  await choose(page, 'a2');
  await choose(page, 'a3');
  await button(page, 'Play').click();
  await shows(page, '7a/8/8/8/8/A7/');
  const controls = [
    null,
    page.getByLabel('Lines'),
    page.getByLabel('Engine', { exact: true }),
    page.getByLabel('Comment'),
  ];
  for (const control of controls) {
    await control?.focus();
    await page.keyboard.press('ArrowLeft');
    await shows(page, '7a/8/8/8/8/8/8/C7');
    await page.keyboard.press('ArrowRight');
    await shows(page, '7a/8/8/8/8/A7/');
  }
});
