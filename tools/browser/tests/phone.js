import assert from 'node:assert/strict';
import { LESSONS } from '../../../board/page/learn/lessons.js';
import { analysis, button, choose, lift, shows, type } from '../harness.js';
import { PHONE, hasPlies, newGame, says, scenario, solve } from './suite.js';

const SCREENS = [
  [390, 720],
  [320, 568],
  [844, 390],
];
const LONG_MOVE = '7a/8/8/1ab5/1Fcb4/8/8/A7 w moves Tb4+b5xc5+c4xd4-e4';

/** The board, its prompt and the controls are all on the screen, with nothing scrolled or cut off. */
async function fits(page, scene) {
  const outside = await page.evaluate(() => {
    scrollTo(0, 0);
    const parts = [...document.querySelectorAll('.board, .prompt, .prompt *, .controls, .controls *, .player')];
    const isOutside = (part) => {
      const { left, top, right, bottom } = part.getBoundingClientRect();
      return left < 0 || top < 0 || right > innerWidth + 0.5 || bottom > innerHeight + 0.5;
    };
    const wide = document.documentElement.scrollWidth > screen.width ? ['the page'] : [];
    return [...wide, ...parts.filter(isOutside).map((part) => part.getAttribute('class') ?? part.tagName)];
  });
  assert.deepEqual(outside, [], scene);
  assert.doesNotMatch(await page.locator('.prompt').textContent(), /\b(Press|End|Enter|Escape|key)\b/, scene);
}

for (const [width, height] of SCREENS) {
  scenario(`the board and its controls fit ${width} by ${height}`, async ({ open }) => {
    const page = await open('', { ...PHONE, viewport: { width, height } });
    const visit = (address) => page.evaluate((hash) => (location.hash = hash), address);
    await lift(page, 'a1');
    await choose(page, 'b1');
    await hasPlies(page, 2);
    await page.locator('.board.awake').waitFor();
    await button(page, 'Hint').click();
    await says(page, 'Try ');
    await fits(page, 'a hint');
    await button(page, 'Previous move').click();
    await fits(page, 'looking back');
    await newGame(page, 'Friend here');
    await type(page, 'Rf2-e2');
    await button(page, 'Play White').waitFor();
    await fits(page, 'the choice of a side');

    await visit(analysis(LONG_MOVE));
    await says(page, 'sowed');
    await fits(page, 'a long sentence');
    await button(page, 'First move').click();
    await lift(page, 'b4');
    await button(page, 'Sow').click();
    await says(page, 'left to sow');
    await fits(page, 'the kinds of move');
    await choose(page, 'a4');
    await button(page, 'Play').waitFor();
    await fits(page, 'half a sowing');

    await visit('#/puzzles');
    await page.locator('.puzzles .awake').waitFor();
    await fits(page, 'a puzzle');
    await button(page, 'Solution').click();
    await button(page, 'Next puzzle').waitFor();
    await fits(page, 'a puzzle’s solution');
    await visit('#/learn');
    for (const task of LESSONS.flatMap(({ tasks }) => tasks)) {
      const { fen, ask } = task;
      await shows(page, fen);
      await fits(page, ask);
      await solve(page, task);
      await page.locator('.task.right').waitFor();
      await fits(page, `after: ${ask}`);
      await page.keyboard.press('Enter');
    }
  });
}
