import assert from 'node:assert/strict';
import {after, before, describe, it} from 'node:test';
import {demoProblem, save, stdinProblem} from '../e2e/judge/support.js';
import {startServer} from '../e2e/support/server.js';
import {launchBrowser, newPage} from './support/browser.js';

const DEPTH = 'maximum-depth-of-binary-tree';

describe('The problems page', () => {
  let server;
  let browser;
  before(async () => {
    server = await startServer({set: {services: 'judge', 'auth.guests': true}});
    browser = await launchBrowser();
    for (const id of [DEPTH, 'two-sum']) await save(server, id, demoProblem(id));
  });
  after(() => Promise.all([browser?.close(), server?.stop()]));

  it('lets a guest find a problem, solve it in the editor, and come back to it', async (t) => {
    const page = await newPage(t, browser, {viewport: {width: 1200, height: 800}});
    const button = (name) => page.getByRole('button', {name, exact: true});
    const result = page.getByRole('region', {name: 'Result'});
    const lines = page.locator('.view-lines');
    async function replaceLine(old, text) {
      await lines.getByText(old, {exact: true}).click();
      await page.keyboard.press('Home');
      await page.keyboard.press('Shift+End');
      await page.keyboard.insertText(text);
    }

    await page.goto(`${server.url}/app/problems`);
    await page.getByLabel('Search').fill('depth');
    await page.getByText('1 found').waitFor();
    await page.getByRole('link', {name: /Maximum Depth/}).click();
    await replaceLine('pass', 'return');
    await page.keyboard.type(' 1 + 1');
    await button('Run').click();
    await page.getByLabel('Your name').fill('Guest');
    await page.keyboard.press('Enter');
    await page.getByRole('dialog').waitFor({state: 'detached'});

    await lines.getByText('return', {exact: true}).waitFor();
    await button('Run').click();
    await result.getByText('1 of 2 samples passed').waitFor();
    await result.getByText('[[3,9,20,null,null,15,7]]').waitFor();

    const deepest = 'max(self.maxDepth(root.left), self.maxDepth(root.right))';
    await replaceLine('return', `return 1 + ${deepest} if root else 0`);
    await page.keyboard.press('Control+Shift+Enter');
    await result.getByText('Accepted 8 of 8 tests passed').waitFor();

    await page.getByLabel('Language').selectOption('cpp');
    await lines.getByText('public').waitFor();
    await page.reload();
    await page.getByLabel('Language').selectOption('python');
    await lines.getByText('else').waitFor();
    await button('Submissions').click();
    await page.getByRole('button', {name: /^Accepted/}).click();
    await result.getByText(deepest).waitFor();
    await button('Reset').click();
    await lines.getByText('pass').waitFor();
    await button('Edit this code').click();
    await lines.getByText('else').waitFor();
  });

  it('shows TeX as mathematics, and lets a statement run nothing', async (t) => {
    const question =
      'Is $a_1 < b_1$ for $5 or $6? <img src=x> ' +
      '<script>document.title=1</script><style>*{display:none}</style>[link](javascript:alert(1))';
    await save(server, 'marked', stdinProblem([['<b>1</b>', '1', true]], {question}));
    const page = await newPage(t, browser);
    await page.goto(`${server.url}/app/problems?id=marked`);
    await page.getByText('for $5 or $6?').waitFor();
    await page.getByText('<b>1</b>').waitFor();
    assert.equal(await page.locator('.question math').count(), 1);
    assert.equal(await page.locator('.question :is(img, script, style, [href])').count(), 0);
  });
});
