import assert from 'node:assert/strict';
import { analysis, button, shows } from '../harness.js';
import { PHONE, paste, scenario, sees } from './suite.js';

const GAME = analysis('startpos moves Rc3-c4');
const cell = (page, name) => page.locator(`[data-cell=${name}]`);
const shapesOf = (page) =>
  page.locator('.layer-drawn .own').evaluateAll((shapes) => shapes.map((shape) => shape.classList[2]).sort());

async function rightDrag(page, from, to) {
  await cell(page, from).hover();
  await page.mouse.down({ button: 'right' });
  await cell(page, to).hover();
  await page.mouse.up({ button: 'right' });
}

async function exported(page) {
  await button(page, 'In and out').click();
  const pgn = await page.getByLabel('PGN', { exact: true }).inputValue();
  await button(page, 'Close').click();
  return pgn;
}

scenario('arrows, circles, glyphs, lines of comment and tags outlast a reload and a PGN', async ({ open }) => {
  const page = await open(GAME);
  await page.locator('.board.awake').waitFor();
  await rightDrag(page, 'b6', 'b5');
  await page.keyboard.down('Shift');
  await rightDrag(page, 'c4', 'c4');
  await page.keyboard.up('Shift');
  for (let twice = 0; twice < 2; twice++) await rightDrag(page, 'a1', 'h8');
  await page.getByLabel('Comment').fill('One line\nAnother <b>');
  await page.getByLabel('Glyph of the move').selectOption('6');
  await page.getByLabel('Glyph of the position').selectOption('17');
  await button(page, 'First move').click();
  await rightDrag(page, 'd2', 'e2');
  await button(page, 'Tags').click();
  await page.getByLabel('White', { exact: true }).fill('Zoë "Z"');
  await page.getByLabel('Result').selectOption('0-1');
  await button(page, 'Add a tag').click();
  await page.keyboard.type('FEN');
  await page.getByLabel('Value').fill('Club');
  await button(page, 'Save').click();
  await page.locator('dialog input:invalid').fill('Place');
  await button(page, 'Save').click();

  const check = async () => {
    await sees(page, 'Zoë "Z" – ? · 0-1');
    await button(page, 'First move').click();
    assert.deepEqual([await shapesOf(page), await page.getByLabel('Comment').inputValue()], [['green'], '']);
    await button(page, 'Last move').click();
    assert.deepEqual(await shapesOf(page), ['green', 'red']);
    assert.equal(await page.getByLabel('Comment').inputValue(), 'One line\nAnother <b>');
    assert.equal(await page.locator('.main-line').textContent(), '1.Rc3-c4?! ∓One line\nAnother <b>');
  };
  await page.reload();
  await check();
  const pgn = await exported(page);
  assert.match(pgn, /\[Place "Club"\]\s+\{\[%cal Gd2e2\]\} 1\. Rc3-c4\?! \$17 \{\[%csl Rc4\]\} \{\[%cal Gb6b5\]\}/);
  await paste(page, pgn);
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await check();
  assert.equal(await exported(page), pgn);
});

scenario('the pen draws by taps, and Undo takes a shape back', async ({ open }) => {
  const page = await open(GAME, PHONE);
  await page.locator('.board.awake').waitFor();
  await button(page, 'Draw').click();
  await page.getByLabel('Colour').selectOption('B');
  for (const name of ['b6', 'b4', 'e5', 'e5']) await cell(page, name).tap();
  assert.deepEqual(await shapesOf(page), ['blue', 'blue']);
  await button(page, 'Done').click();
  await button(page, 'Undo').click();
  assert.equal(await page.locator('.layer-drawn polyline').count(), (await shapesOf(page)).length);
  await page.locator('.board.awake').waitFor();
  await cell(page, 'b6').tap();
  await page.locator('.cell.selected').waitFor();
});

scenario('a line is previewed under the mouse, and lists have diagrams', async ({ open }) => {
  const page = await open(analysis('startpos'));
  await button(page, 'Book').click();
  const move = page.locator('.book .line > div .move').first();
  await move.hover();
  await page.getByRole('img', { name: `After ${await move.locator('.notation').textContent()}` }).waitFor();
  await button(page, 'Moves').hover();
  await page.locator('.preview').waitFor({ state: 'hidden' });

  await paste(page, '7a/8/8/8/8/8/8/C7 b\n'.repeat(300));
  const rows = page.locator('.games .listed');
  await rows.first().locator('.diagram').waitFor();
  assert.match(await rows.first().textContent(), /1\. PositionBlack to move$/);
  assert.equal(await rows.last().locator('.diagram').count(), 0);
  await rows.last().click();
  await shows(page, '7a/8/');
  await page.waitForFunction(() => !Object.keys(localStorage).some((key) => key.includes('unsaved')));
  await button(page, 'Library').click();
  await page.locator('.library .diagram').first().waitFor();
  assert.equal(await page.locator('.library .diagram').first().locator('.tower').count(), 2);
});
