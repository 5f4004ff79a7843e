import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { LESSONS } from '../../../board/page/learn/lessons.js';
import { BINARY, analysis, button, shows, type } from '../harness.js';
import { fenOf, says, scenario, sees, solve } from './suite.js';

const PUZZLES = readFileSync(new URL('../../../positions/puzzles.txt', import.meta.url), 'utf8').split('\n');

scenario('every lesson can be solved', async ({ open }) => {
  const page = await open('#/learn');
  for (const task of LESSONS.flatMap(({ tasks }) => tasks)) {
    await shows(page, task.fen);
    await solve(page, task);
    await sees(page, task.praise);
    assert.equal(await page.locator('.task .primary:focus').count(), 1);
    await page.keyboard.press('Enter');
  }
  await page.locator('.stage.play').waitFor();
});

scenario('a wrong move in a lesson is told what was wrong with it', async ({ open }) => {
  const page = await open('#/learn/2');
  for (const [task, move, fault] of [
    [2, 'Ra2-a3', 'That was the tower on a2'],
    [2, 'Rd1-d3', 'it went to d3 and missed d4'],
    [7, 'Bb2+d2', 'That was a merge, but the task needs an eating move that reaches c4'],
    [7, 'Gb2xd2+c4', 'You merged with the tower on c4'],
    [14, 'Rg3-g4', /Black leads by .* would take Black/],
  ]) {
    await page.evaluate((number) => (location.hash = `#/learn/${number}`), task);
    await shows(page, LESSONS.flatMap(({ tasks }) => tasks)[task - 1].fen);
    await type(page, move);
    await sees(page, fault);
    await button(page, 'Try again').click();
  }
});

scenario('the rules are one click away, with the variant’s numbers', async ({ open }) => {
  const page = await open(analysis('startpos', 'max_mass=9'));
  await page.locator('.board.awake').waitFor();
  await button(page, 'Rules').click();
  await sees(page, 'with a mass from 1 to 9');
  await page.getByRole('dialog').getByText('Custom: greatest mass 9').waitFor();
  assert.equal(await page.locator('.start .tower').count(), 24);
  assert.equal(await page.getByRole('img', { name: 'Before the move' }).count(), 6);
  await sees(page, 'These rules are a reconstruction');
});

/** Asks the engine about a position, and returns the words of its answer. */
function engine(position, question) {
  const input = `position fen ${position}\n${question}\n`;
  return execFileSync(BINARY, { input, encoding: 'utf8' }).trim().split(' ').slice(1);
}

scenario('a puzzle refuses a wrong move, gives hints, and takes any move that wins in time', async ({ open }) => {
  const page = await open('#/puzzles');
  await page.getByLabel('Any length').selectOption('2');
  await page.locator('.board.awake').waitFor();
  const fen = await fenOf(page);
  const [first, defence, last] = /; line ([^;]+)/
    .exec(PUZZLES.find((line) => line.startsWith(fen)))[1]
    .trim()
    .split(' ');
  const wire = (move) => move.replaceAll('-', '').replace(/[+=]/g, 'm');
  await type(
    page,
    engine(fen, 'moves').find((move) => move !== wire(first)),
  );
  await sees(page, /does not win in time: after \S+ there is no win in 1 move/);
  const refuted = await fenOf(page);
  assert.equal(refuted.split(' ')[1], fen.split(' ')[1], 'the defence is on the board');
  await button(page, 'Try again').click();
  await page.locator('.board.awake').waitFor();
  await button(page, 'Hint').click();
  await sees(page, /^Look for an? [a-z ]+\.$/);
  await button(page, 'Hint').click();
  await page.locator('.layer-goal circle').waitFor();
  await type(page, first);
  await sees(page, `The answer is ${defence}`);

  const position = await fenOf(page);
  const wins = (move) => JSON.parse(engine(`${position} moves ${move}`, 'status').join(' ')).result === 'loss';
  const target = last.slice(-2);
  const others = engine(position, 'moves').filter((move) => move.includes(target) && move !== wire(last));
  await type(page, others.find(wins) ?? last);
  await sees(page, 'Solved!');
  await page.reload();
  await sees(page, /^1 of \d+ solved/);
});

scenario('a solution is shown move by move, and no filter leaves the list empty', async ({ open }) => {
  const page = await open('#/puzzles/1');
  await button(page, 'Solution').click();
  await says(page, /You \w+/);
  for (let move = 0; move < 2; move++) await button(page, 'Next move').click();
  await sees(page, 'That is the solution');
  await sees(page, /^0 of \d+ solved/);

  await page.getByLabel('Any theme').selectOption('sacrifice');
  const lengths = page.getByLabel('Any length');
  assert.ok(await lengths.locator('option:disabled').count());
  for (const option of await lengths.locator('option:enabled').all()) {
    await lengths.selectOption(await option.getAttribute('value'));
    assert.ok(await page.locator('.tiles button').count());
  }
});

scenario('two tabs keep each other’s solved puzzles', async ({ open }) => {
  const first = await open('#/puzzles/1');
  const second = await first.context().newPage();
  await second.goto(first.url().replace(/1$/, '2'));
  await second.locator('.board.awake').waitFor();
  for (const page of [first, second]) {
    await page.bringToFront();
    await page.locator('.board.awake').waitFor();
    const fen = await fenOf(page);
    await type(page, /; bm (\S+)/.exec(PUZZLES.find((line) => line.startsWith(fen)))[1]);
    await sees(page, 'is right');
    await page.locator('.board.awake').waitFor();
    for (let hint = 0; hint < 3; hint++) await button(page, 'Hint').click();
    await type(page, /Try (\S+)\./.exec(await page.getByText(/^Try /).textContent())[1]);
    await sees(page, 'Solved!');
  }
  for (const page of [first, second]) await sees(page, /^2 of \d+ solved/);
});
