import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { LESSONS } from '../../../src/gui/page/learn/lessons.js';
import { BINARY, analysis, button, shows, type } from '../harness.js';
import { fenOf, scenario, sees } from './suite.js';

const PUZZLES = readFileSync(new URL('../../../positions/puzzles.txt', import.meta.url), 'utf8').split('\n');

scenario('every lesson can be solved, and another move is sent back', async ({ open }) => {
  const page = await open('#/learn');
  await type(page, 'Rb2-b3');
  await button(page, 'Try again').click();
  for (const { fen, example, praise } of LESSONS.flatMap(({ tasks }) => tasks)) {
    await shows(page, fen);
    await type(page, example);
    await sees(page, praise);
    assert.equal(await page.locator('.task .primary:focus').count(), 1);
    await page.keyboard.press('Enter');
  }
  await page.locator('.stage.play').waitFor();
});

scenario('the rules are one click away, with the variant’s numbers', async ({ open }) => {
  const page = await open(analysis('startpos', 'max_mass=9'));
  await page.locator('.board.awake').waitFor();
  await button(page, 'Rules').click();
  await sees(page, 'with a mass from 1 to 9');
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
  await sees(page, 'does not win in time');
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
