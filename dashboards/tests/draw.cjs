// Reads panels and their queries' results on standard input, and prints what each panel would hold after
// Grafana's own transformations, overrides and value mappings: every cell's text, with its colour in brackets.
//
// Input: [{panel, results: {refId: [{labels, value}]}}]. The fleet test in exporter/ supplies it.
const { readFileSync } = require('node:fs');
const grafana = require('@grafana/data');

// Its transformations expect a browser. Set any earlier, this makes its dependencies look for a document too.
globalThis.window = {};
globalThis.navigator ??= { languages: ['en-US'] };

const theme = grafana.createTheme();
const panelData = require('./panel-data.cjs')(grafana, theme);
const colourNames = new Map([
  ...['red', 'orange', 'yellow', 'green', 'blue', 'purple'].map((name) => [hex(name), name]),
  [hex('#6e7079'), 'grey'],
  [hex('text'), ''],
  [hex('transparent'), ''],
]);

function hex(name) {
  return grafana.colorManipulator.asHexString(theme.visualization.getColorByName(name)).toLowerCase();
}

function cell(field, row, coloured) {
  const shown = field.display(field.values[row]);
  const colour = coloured && shown.color ? (colourNames.get(shown.color.toLowerCase()) ?? shown.color) : '';
  return grafana.formattedValueToString(shown) + (colour ? ` [${colour}]` : '');
}

function tableLines(frames) {
  if (frames.length > 1) {
    throw new Error(`a table shows one frame, and ${frames.length} were left`);
  }
  if (!frames[0]?.length) {
    return [];
  }
  const { fields, length } = frames[0];
  const coloured = (field) => field.config.custom.cellOptions.type.startsWith('color-');
  const rows = [
    fields.map((field) => grafana.getFieldDisplayName(field, frames[0])),
    ...Array.from({ length }, (_, row) => fields.map((field) => cell(field, row, coloured(field)))),
  ];
  const widths = fields.map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  return rows.map((row) => row.map((text, column) => text.padEnd(widths[column])).join(' | ').trimEnd());
}

function seriesLines(frames) {
  return frames
    .map(({ fields: [, field] }) => {
      const { displayNameFromDS: name, color } = field.config;
      const shade = color.mode === 'shades' ? ` [a shade of ${color.fixedColor}]` : '';
      return (name ? `${name}: ` : '') + cell(field, 0, !shade) + shade;
    })
    .sort();
}

async function draw({ panel, results }) {
  const data = await panelData(panel, results);
  const isTable = panel.type === 'table';
  const lines = isTable ? tableLines(data) : seriesLines(data);
  if (lines.length === 0) {
    lines.push(`(${panel.fieldConfig.defaults.noValue ?? 'No data'})`);
  }
  return lines.length === 1 ? `${panel.title}: ${lines[0]}` : [`${panel.title}:`, ...lines].join('\n  ');
}

Promise.all(JSON.parse(readFileSync(0, 'utf8')).map(draw)).then((panels) => console.log(panels.join('\n')));
