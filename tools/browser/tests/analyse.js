import assert from 'node:assert/strict';
import { analysis, button, shows, type } from '../harness.js';
import { fenOf, movesOf, paste, says, scenario, sees } from './suite.js';

const BLUNDER = '7a/8/8/3d4/8/8/8/A3F3 w moves Re1-e4 Bd5+e4';
const CATAPULT = '8/2dd4/8/8/8/8/8/1BF5 w 0 1';
const PGN =
  '[White "Ada"]\n[Black "Борис"]\n\n1. Rc3-c4! {A start.} Rb6-b5 (1... Rd6-d5 2. Rc4-c3 (2. Ra1-b1)) 2. Rc4-b4? 0-1\n';

scenario('the best lines come with arrows and a bar, from White’s side', async ({ open }) => {
  const page = await open(analysis('1bf5/8/8/8/8/8/2DD4/8 b'));
  await page.getByLabel('Engine', { exact: true }).check();
  await page.locator('.line').nth(2).waitFor();
  await page.locator('.score', { hasText: '#−1' }).waitFor();
  assert.equal(await page.getByRole('meter').getAttribute('aria-valuenow'), '0');
  assert.equal(await page.locator('.arrow.best').count(), 1);
  await page.locator('.line .move').first().click();
  await sees(page, 'Black wins: White has no tower');
});

scenario('insight shows the field, threats, ratings, the plan and reasons', async ({ open }) => {
  const page = await open(analysis(`${CATAPULT} moves Rc1-d1 Rc7-b7 Rd1-c1 Rb7-c7`));
  await button(page, 'Insight').click();
  for (const overlay of ['Force field', 'Threats', 'Plan']) await page.getByLabel(overlay, { exact: true }).check();
  await sees(page, 'Black’s 4 on c7 can be taken from b1');
  assert.equal(await page.locator('.layer-heat rect').count(), 64);
  assert.ok((await page.locator('.extremum').count()) >= 2);
  assert.equal(await page.locator('.threatened').count(), 4);
  const operations = await page.locator('.ratings > .muted').allTextContents();
  assert.deepEqual(operations.sort(), ['Burst', 'Eat', 'Merge', 'Move', 'Sow']);
  await page.locator('.plan.chosen', { hasText: 'a catapult shot at c7 and d7' }).locator('.diagram').waitFor();
  const best = await page.locator('.reasons', { hasText: 'Best move' }).locator('h3').textContent();
  assert.match(best, /Gb1xc1x/);
  await button(page, 'Play the plan out').click();
  await page.locator('.board.acting:not([data-fen*="2dd4"])').waitFor();
  await page.locator('.reasons', { hasText: 'Just played' }).locator('li').first().waitFor();
});

scenario('plans stand side by side, a danger is acted out, and a move is compared with the best', async ({ open }) => {
  const page = await open(analysis('e6a/8/8/3d4/8/8/8/A3F2C w moves Re1-e4'));
  await button(page, 'Insight').click();
  await button(page, 'Why not this move?').click();
  await sees(page, /^\S+ is better\.$/);
  assert.equal(await page.locator('.compared').count(), 2);
  await page.locator('.plans .plan').nth(2).waitFor();
  await page.getByLabel('Force field').check();
  await page.getByLabel('Worth').check();
  assert.equal(await page.getByLabel('Force field').isChecked(), false);
  assert.equal(await page.locator('.label.worth').count(), 6);
  await sees(page, 'its share of what its side’s towers are worth');

  const threatened = '7a/2dd4/8/8/8/8/8/1BF4A b 0 1';
  await page.goto(page.url().split('#')[0] + analysis(threatened));
  await shows(page, threatened);
  await button(page, 'Insight').click();
  await page.locator('li.danger .move').first().click();
  await page.locator(`.board.acting:not([data-fen="${threatened}"])`).waitFor();
  await shows(page, threatened);
  await page.goto(page.url().split('#')[0] + analysis('startpos'));
  await shows(page, '1a1a1a1a/');
  await button(page, 'Insight').click();
  await page.locator('[data-key=Dangers]', { hasText: 'None.' }).waitFor();
});

scenario('variations are stepped through by keyboard, reshaped, and kept over a reload', async ({ open }) => {
  const page = await open(analysis('startpos moves Rc3-c4 Rb6-b5'));
  await page.locator('.board.awake').waitFor();
  await page.keyboard.press('ArrowLeft');
  await type(page, 'Rd6-d5');
  await page.locator('.variation').waitFor();
  await button(page, 'Make main line').click();
  assert.deepEqual(await movesOf(page), ['Rc3-c4', 'Rd6-d5', 'Rb6-b5']);
  await page.keyboard.press('ArrowDown');
  await shows(page, '1a1a1a1a/a1a1a1a1/3a1a1a/1a6/');
  await page.reload();
  await shows(page, '1a1a1a1a/a1a1a1a1/3a1a1a/1a6/');
  await button(page, 'Delete from here').click();
  assert.deepEqual(await movesOf(page), ['Rc3-c4', 'Rd6-d5']);
});

scenario('a PGN saved on Windows goes in and comes out, and a link leads to its position', async ({ open }) => {
  const page = await open(analysis('startpos'));
  await button(page, 'In and out').click();
  const buffer = Buffer.from(`\ufeff1. Ra1-b1 *\n\n${PGN}`.replaceAll('\n', '\r\n'), 'utf16le');
  await page.locator('input[type=file]').setInputFiles({ name: 'games.pgn', mimeType: 'text/plain', buffer });
  await page.getByRole('button').getByText('2. Ada – Борис · 0-1', { exact: true }).click();
  await sees(page, 'A start.');
  await button(page, 'In and out').click();
  const written = (await page.getByLabel('PGN', { exact: true }).inputValue()).replace(/\s+/g, ' ');
  assert.ok(written.includes('[Black "Борис"]'), written);
  assert.ok(
    written.includes('1. Rc3-c4! {A start.} 1... Rb6-b5 (1... Rd6-d5 2. Rc4-c3 (2. Ra1-b1)) 2. Rc4-b4? 0-1'),
    written,
  );
  const fen = await page.getByLabel('FEN', { exact: true }).inputValue();
  assert.equal(fen, await fenOf(page));
  await shows(await open(await page.getByLabel('link', { exact: true }).inputValue()), fen);
});

scenario('a pasted FEN is read, and a wrong PGN names its line', async ({ open }) => {
  const page = await open(analysis('startpos'));
  await paste(page, ` "${CATAPULT}" `);
  await shows(page, CATAPULT);
  await paste(page, '1. Rc3-c4 Rb6-b5\n2. Ra1-a5');
  await sees(page, /line 2.*Ra1-a5/);
});

scenario('a position is set up in the editor, in another variant', async ({ open }) => {
  const page = await open(analysis('startpos'));
  await button(page, 'Set up').click();
  await page.getByLabel('Variant').selectOption('tiny');
  await page.locator('[data-cell=h8]').waitFor({ state: 'detached' });
  await button(page, 'Empty board').click();
  await button(page, 'Done').click();
  await sees(page, 'the board has no tower');
  for (const [tower, cell] of [
    ['white 15', 'a1'],
    ['black 4', 'c3'],
    ['black 4', 'd4'],
    ['Rub out', 'c3'],
  ]) {
    await button(page, tower).click();
    await page.locator(`[data-cell=${cell}]`).click();
  }
  await button(page, 'Black to move').click();
  await button(page, 'Done').click();
  await page.locator('.liftable[data-cell=d4]').waitFor();
  assert.equal(await fenOf(page), '3d/4/4/O3 b 0 1');
});

scenario('the editor accepts no refused variant, and drops no choice', async ({ open }) => {
  const page = await open(analysis('8/8/8/8/8/8/8/Ab6 w'));
  await button(page, 'Set up').click();
  await button(page, 'Black to move').click();
  await page.getByLabel('Variant').selectOption('custom');
  await page.getByLabel('Board height').fill('5');
  await button(page, 'Done').click();
  await sees(page, /Starting rows.*with 5 ranks it must be from 1 to 2/);
  await page.getByLabel('Starting rows').fill('2');
  await button(page, 'Done').click();
  await page.locator('.liftable[data-cell=b1]').waitFor();
  assert.equal(await fenOf(page), '8/8/8/8/Ab6 b 0 1');
  assert.equal(await page.locator('.variant').textContent(), 'Custom: board height 5, starting rows 2');
});

scenario('an import does not inherit the variant on the board', async ({ open }) => {
  const page = await open(analysis('startpos', 'max_mass=9'));
  for (const [text, variant] of [
    [CATAPULT, 'Standard'],
    ['5a/6/6/6/1D4/6 w', 'Small'],
    ['1. Rg3-g4 Rh6-h5 *', 'Standard'],
  ]) {
    await paste(page, text);
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    assert.equal(await page.locator('.variant').textContent(), variant);
  }
});

scenario('a review shows the better move beside a commented blunder, and is kept and printed', async ({ open }) => {
  const page = await open(analysis(BLUNDER));
  await button(page, 'Previous move').click();
  await page.getByLabel('Comment').fill('1.50');
  await button(page, 'Review').click();
  await button(page, 'Review the game').click();
  await button(page, 'Retry White’s mistakes').waitFor();
  await page.reload();
  assert.equal(await page.locator('.comment').textContent(), '1.50');
  assert.match(await page.locator('.engine-note').first().textContent(), /^Blunder/);
  await button(page, 'Review').click();
  for (const place of ['.moment', '.graph .column']) {
    await button(page, 'Last move').click();
    await page.locator(place).first().click();
    await says(page, /Blunder: Re1-e4 \(red\)\. Better is \S+ \(green\)\.\w+/);
    await shows(page, '7a/8/8/3d4/8/');
    assert.equal(await page.locator('.layer-advice .arrow.mistaken').count(), 1);
    assert.ok(await page.locator('.layer-advice .arrow.best').count());
  }
  await page.evaluate(() => dispatchEvent(new Event('beforeprint')));
  await page.emulateMedia({ media: 'print' });
  assert.equal(await page.locator('main').isVisible(), false);
  assert.equal(await page.locator('.sheet .board').isVisible(), true);
  assert.match(await page.locator('.sheet .tree').textContent(), /Re1-e4\?\?/);
});

scenario('a mistake can be retried', async ({ open }) => {
  const page = await open(`${analysis(BLUNDER)}&review=yes`);
  await button(page, 'Retry White’s mistakes').click();
  await type(page, 'Re1-d4');
  await sees(page, 'That gives something away too');
  await button(page, 'Solution').click();
  await sees(page, /^Better is /);
  await button(page, 'Done').click();
  const better = /Better is (\S+)\./.exec(await page.locator('.moment').first().textContent())[1];
  await button(page, 'Retry White’s mistakes').click();
  await type(page, better);
  await sees(page, 'That is the best move');
});
