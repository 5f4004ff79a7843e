import assert from 'node:assert/strict';
import { LESSONS } from '../../../board/page/learn/lessons.js';
import { analysis, button, shows, type } from '../harness.js';
import { PHONE, says, scenario, sees, solve } from './suite.js';

const TASKS = LESSONS.flatMap(({ tasks }) => tasks);

const isInSight = (page) => page.locator('main .board').evaluate((board) => board.getBoundingClientRect().top >= 0);

/** Makes a move in the task whose text begins so. */
async function attempt(page, ask, move) {
  const index = TASKS.findIndex((task) => task.ask.startsWith(ask));
  const stage = await page.locator('.stage').elementHandle();
  await page.evaluate((number) => (location.hash = `#/learn/0${number}`), index + 1);
  await stage.waitForElementState('hidden');
  await shows(page, TASKS[index].fen);
  await type(page, move);
}

scenario('every lesson can be solved', async ({ open }) => {
  const page = await open('#/learn');
  assert.ok(LESSONS.every(({ tasks }) => tasks.length >= 2));
  assert.equal(new Set(TASKS.map(({ fen }) => fen)).size, TASKS.length);
  for (const task of TASKS) {
    await shows(page, task.fen);
    await solve(page, task);
    await sees(page, task.praise);
    assert.equal(await page.locator('.task .primary:focus').count(), 1);
    await page.keyboard.press('Enter');
  }
  await page.locator('.stage.play').waitFor();
});

scenario('a wrong move in a lesson is told what was wrong with it', async ({ open }) => {
  const page = await open('#/learn');
  for (const [ask, move, fault] of [
    ['Only one of', 'Ra2-a3', 'That was the tower on a2'],
    ['Only one of', 'Rd1-d3', 'It went to d3 and missed d4'],
    ['The black 2 is too far', 'Bb2+d2', 'That was a merge, but the task needs an eating move that reaches c4'],
    ['The black 2 is too far', 'Gb2xd2+c4', 'You merged with the tower on c4'],
    ['Take a unit', 'Bc2+c4', /That loses: \S+ takes all that you have/],
    ['99 half-moves', 'Rb3-b2', 'The game is drawn'],
    ['The black 2 can neither', 'Rb3-b4', 'Black can still play on'],
    ['All three of', 'Rd2-e2', /Black answers \S+, and takes on/],
    ['This wall', 'Rg3-e3', /Black answers G\S+, and takes on .*d2/],
    ['Now offer', 'Rg3-g4', /Black leads by .* would take Black/],
    ['Now offer', 'Ra1-b1', /White leads by .* Try a step in the middle/],
  ]) {
    await attempt(page, ask, move);
    await page.locator('.task.wrong', { hasText: fault }).waitFor();
  }
  await button(page, 'Try again').click();
  await button(page, 'Show me').click();
  await says(page, 'Green moves are level');
  assert.ok(await page.locator('.layer-arrows .best').count());
});

scenario('any move that does what a lesson asks is right', async ({ open }) => {
  const page = await open('#/learn');
  for (const [ask, move] of [
    ['99 half-moves', 'Tb3-b4xb5'],
    ['Now win by yourself', 'Te3-e4+e5'],
    ['Merge your two units', 'Bc3+b3'],
    ['The black 3 can land', 'Rc3-d3'],
    ['Fire the catapult', 'Gb1xc1xd7+c7'],
    ['Now offer', 'Re3-e2'],
  ]) {
    await attempt(page, ask, move);
    await page.locator('.task.right').waitFor();
  }
});

scenario('on a phone, choosing a lesson, a puzzle or a book move shows the board', async ({ open }) => {
  const page = await open('#/learn', PHONE);
  for (const [address, entry] of [
    ['#/learn', '.lesson'],
    ['#/puzzles', '.tiles button'],
    [analysis('startpos'), '.book .line > .move'],
    [analysis('startpos moves Ra1-b1'), '.book .line > div .move'],
  ]) {
    await page.goto(new URL(address, page.url()).href);
    if (entry.startsWith('.book')) await button(page, 'Book').click();
    await page.locator(entry).nth(1).waitFor();
    await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
    assert.equal(await isInSight(page), false, entry);
    await page.locator(entry).nth(1).click();
    assert.equal(await isInSight(page), true, entry);
  }
});

scenario('the rules are one click away, with the variant’s numbers', async ({ open }) => {
  const page = await open(analysis('startpos', 'max_mass=9'));
  await page.locator('.board.awake').waitFor();
  await button(page, 'Rules').click();
  await sees(page, 'with a mass from 1 to 9');
  await page.getByRole('dialog').getByText('Custom: greatest mass 9').waitFor();
  await sees(page, 'The usual board, Standard, is 8 cells wide and 8 high');
  assert.equal(await page.locator('.start .tower').count(), 24);
  assert.equal(await page.getByRole('img', { name: 'Before the move' }).count(), 6);
  await sees(page, 'These rules are a reconstruction');
});
