import assert from 'node:assert/strict';
import axe from 'axe-core';
import { analysis, button, choose, lift } from '../harness.js';
import { PHONE, hasPlies, scenario } from './suite.js';

const BLUNDER = analysis('7a/8/8/3d4/8/8/8/A3F3 w moves Re1-e4 Bd5+e4');

for (const [look, options] of Object.entries({
  'light, on a desktop': {},
  'dark, on a phone': { ...PHONE, colorScheme: 'dark' },
})) {
  scenario(`axe-core finds nothing serious: ${look}`, async ({ open }) => {
    const page = await open('', options);
    await page.evaluate(axe.source);
    const findings = new Set();
    const audit = async (selector) => {
      await page.locator(selector).first().waitFor();
      const { violations } = await page.evaluate('axe.run({ resultTypes: ["violations"] })');
      for (const { id, impact, nodes } of violations) {
        if (['serious', 'critical'].includes(impact)) nodes.forEach(({ target }) => findings.add(`${id}: ${target}`));
      }
    };
    const auditDialog = async (name) => {
      await button(page, name).click();
      await audit('dialog');
      await button(page, 'Close').click();
    };
    const visit = (address) => page.evaluate((hash) => (location.hash = hash), address);

    await lift(page, 'a1');
    await choose(page, 'b1');
    await hasPlies(page, 2);
    await audit('.awake');
    for (const name of ['New game', 'Games', 'Rules']) await auditDialog(name);
    for (const mode of ['learn', 'puzzles']) await visit(`#/${mode}`).then(() => audit(`.${mode} .awake`));
    await visit(`${BLUNDER}&review=yes`);
    await button(page, 'Retry White’s mistakes').waitFor();
    await audit('.moment');
    await button(page, 'Moves').click();
    await audit('.engine-note');
    await button(page, 'First move').click();
    await page.getByLabel('Engine', { exact: true }).check();
    await button(page, 'Insight').click();
    await page.locator('.line').first().waitFor();
    await audit('.ratings');
    await page.getByLabel('Engine', { exact: true }).uncheck();
    for (const name of ['Library', 'In and out']) await auditDialog(name);
    await visit(analysis('startpos'));
    await page.locator('.board[data-fen^="1a1a"]').waitFor();
    await button(page, 'Book').click();
    await audit('.book .move');
    await button(page, 'Set up').click();
    await audit('.palette');
    assert.deepEqual([...findings], []);
  });
}
