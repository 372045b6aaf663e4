// Draws dashboards from a Prometheus into PNG files, in Chromium. It uses Grafana's components, not its server.
//
//   node draw.js --prometheus URL [--at TIME] FILE DASHBOARD[?VARIABLE=VALUE&...] [FILE DASHBOARD...]...
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { parseArgs } from 'node:util';
import { build } from 'esbuild';
import { chromium } from 'playwright-core';

const WIDTH = 1440;
const SPAN_SECONDS = 6 * 3600;
const STEP_SECONDS = 180;
// Nothing listens here: the page's requests are all answered from files.
const ORIGIN = 'http://localhost';
const here = import.meta.dirname;

const { values: flags, positionals } = parseArgs({
  options: { prometheus: { type: 'string' }, at: { type: 'string' } },
  allowPositionals: true,
});
const to = flags.at ? Date.parse(flags.at) / 1000 : Math.floor(Date.now() / 1000);
const executablePath = process.env.PATH.split(delimiter).map((folder) => join(folder, 'chromium')).find(existsSync);
if (!flags.prometheus || Number.isNaN(to) || !positionals.length || positionals.length % 2 || !executablePath) {
  console.error('With chromium on PATH: node draw.js --prometheus URL [--at TIME] FILE DASHBOARD[?VARIABLE=VALUE]...');
  process.exit(2);
}

async function run(query, isRange) {
  const when = isRange ? { start: to - SPAN_SECONDS, end: to, step: STEP_SECONDS } : { time: to };
  const url = `${flags.prometheus}/api/v1/${isRange ? 'query_range' : 'query'}`;
  const answer = await (await fetch(url, { method: 'POST', body: new URLSearchParams({ query, ...when }) })).json();
  if (answer.status !== 'success') {
    throw new Error(`${answer.error}: ${query}`);
  }
  const steps = Array.from({ length: SPAN_SECONDS / STEP_SECONDS + 1 }, (_, i) => when.start + i * STEP_SECONDS);
  return answer.data.result.map(({ metric: labels, value, values }) => {
    if (!isRange) {
      return { labels, value: Number(value[1]) };
    }
    const byTime = new Map(values);
    return { labels, times: steps.map((t) => t * 1000), values: steps.map((t) => (byTime.has(t) ? Number(byTime.get(t)) : null)) };
  });
}

async function load(choice) {
  const [name, search] = choice.split('?');
  const chosen = new URLSearchParams(search);
  const dashboard = JSON.parse(readFileSync(join(here, '..', `${name}.json`), 'utf8'));
  const variable = (_, key) => chosen.get(key) ?? dashboard.templating.list.find((v) => v.name === key).allValue ?? '';
  const panels = [];
  for (const panel of dashboard.panels) {
    const results = {};
    for (const { refId, expr, range } of panel.targets ?? []) {
      results[refId] = await run(expr.replace(/\$([a-z]\w*)/g, variable), range);
    }
    panels.push({ panel, results });
  }
  const title = [dashboard.title, ...chosen.values()].join(' / ');
  return { title, panels, from: (to - SPAN_SECONDS) * 1000, to: to * 1000 };
}

const { outputFiles } = await build({
  entryPoints: [join(here, 'page.jsx')],
  outdir: '/',
  write: false,
  bundle: true,
  jsx: 'automatic',
  external: ['monaco-editor'],
  define: { 'process.env.NODE_ENV': '"production"', global: 'window' },
});

function answer(route) {
  const { pathname } = new URL(route.request().url());
  const built = outputFiles.find(({ path }) => path === pathname);
  const icon = join(here, 'node_modules/@grafana/ui/dist/public', pathname.slice(pathname.indexOf('/img/')));
  if (pathname === '/') {
    const body = '<!doctype html><meta charset="utf-8"><link rel="stylesheet" href="/page.css"><div id="root"></div><script src="/page.js"></script>';
    return route.fulfill({ contentType: 'text/html', body });
  }
  if (built) {
    return route.fulfill({ contentType: pathname.endsWith('.css') ? 'text/css' : 'text/javascript', body: built.text });
  }
  return pathname.endsWith('.svg') && existsSync(icon) ? route.fulfill({ path: icon }) : route.fulfill({ status: 404 });
}

const args = ['gpu', 'quic', 'background-networking', 'component-update', 'sync'].map((feature) => `--disable-${feature}`);
const browser = await chromium.launch({ executablePath, args });
try {
  for (let i = 0; i < positionals.length; i += 2) {
    const page = await browser.newPage({ viewport: { width: WIDTH, height: 3000 }, locale: 'en-US', timezoneId: 'UTC' });
    const errors = [];
    page.on('pageerror', (error) => errors.push(error));
    await page.route('**/*', answer);
    await page.goto(ORIGIN);
    const height = await page.evaluate((dashboard) => window.draw(dashboard), await load(positionals[i + 1]));
    await page.waitForFunction(() => document.querySelector('section')).catch((error) => errors.push(error));
    await page.evaluate(() => new Promise((idle) => requestAnimationFrame(() => requestIdleCallback(idle))));
    await page.waitForLoadState('networkidle');
    if (errors.length) {
      throw errors[0];
    }
    await page.screenshot({ path: positionals[i], clip: { x: 0, y: 0, width: WIDTH, height } });
    console.log(`Drew ${positionals[i]}`);
    await page.close();
  }
} finally {
  await browser.close();
}
