// Reads a JSON array of PromQL expressions on standard input, and prints those that Prometheus 3's grammar rejects.
const { readFileSync } = require('node:fs');
const parser = require('@prometheus-io/lezer-promql').parser.configure({ strict: true });

for (const expression of JSON.parse(readFileSync(0, 'utf8'))) {
  try {
    parser.parse(expression);
  } catch (error) {
    console.log(`${error.message}: ${expression}`);
  }
}
