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
const colourNames = new Map([
  ...['red', 'orange', 'yellow', 'green', 'blue', 'purple'].map((name) => [hex(name), name]),
  [hex('#6e7079'), 'grey'],
  [hex('text'), ''],
  [hex('transparent'), ''],
]);

function hex(name) {
  return grafana.colorManipulator.asHexString(theme.visualization.getColorByName(name)).toLowerCase();
}

// The Grafana application fills these registries, not the library.
grafana.standardTransformersRegistry.setInit(() =>
  Object.values(grafana.standardTransformers)
    .filter((transformer, index, all) => all.findIndex(({ id }) => id === transformer.id) === index)
    .map((transformer) => ({ id: transformer.id, name: transformer.id, transformation: async () => transformer })),
);
const standardOptions = ['unit', 'decimals', 'min', 'max', 'noValue', 'color', 'thresholds', 'mappings', 'links'];
const panelOptions = ['cellOptions', 'inspect', 'fillOpacity', 'stacking'];
const option = (id, path, isCustom) => ({ id, path, isCustom, name: id, process: (v) => v, shouldApply: () => true });
grafana.standardFieldConfigEditorRegistry.setInit(() => [
  ...standardOptions.map((id) => option(id, id, false)),
  ...panelOptions.map((id) => option(`custom.${id}`, id, true)),
]);

// Grafana passes over an unknown id in silence; `get` throws.
function checkIds(panel) {
  panel.transformations?.forEach(({ id }) => grafana.standardTransformersRegistry.get(id));
  for (const { matcher, properties } of panel.fieldConfig.overrides) {
    grafana.fieldMatchers.get(matcher.id);
    properties.forEach(({ id }) => grafana.standardFieldConfigEditorRegistry.get(id));
  }
}

// The frames that the Prometheus data source makes of a query with `format: table`.
function tableFrames(panel, results) {
  return panel.targets.map(({ refId }) => {
    const samples = results[refId];
    const labels = [...new Set(samples.flatMap((sample) => Object.keys(sample.labels).sort()))];
    const value = panel.targets.length > 1 ? `Value #${refId}` : 'Value';
    return grafana.createDataFrame({
      refId,
      fields: [
        { name: 'Time', type: 'time', values: samples.map(() => 0) },
        ...labels.map((name) => ({ name, type: 'string', values: samples.map((s) => s.labels[name] ?? '') })),
        { name: value, type: 'number', values: samples.map((sample) => sample.value) },
      ],
    });
  });
}

// And of any other query: a frame for each series, named by its legend.
function seriesFrames(panel, results) {
  return panel.targets.flatMap(({ refId, legendFormat }) =>
    results[refId].map(({ labels, value }) => {
      const config = { displayNameFromDS: legendFormat && grafana.renderLegendFormat(legendFormat, labels) };
      return grafana.createDataFrame({ refId, fields: [{ name: 'Value', type: 'number', config, values: [value] }] });
    }),
  );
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
    .map(({ fields: [field] }) => {
      const name = field.config.displayNameFromDS;
      return (name ? `${name}: ` : '') + cell(field, 0, field.config.color.mode !== 'palette-classic');
    })
    .sort();
}

async function draw({ panel, results }) {
  checkIds(panel);
  const isTable = panel.targets.every(({ format }) => format === 'table');
  const frames = isTable ? tableFrames(panel, results) : seriesFrames(panel, results);
  const transformed = await new Promise((next, error) =>
    grafana.transformDataFrame(panel.transformations ?? [], frames).subscribe({ next, error }),
  );
  const data = grafana.applyFieldOverrides({
    data: transformed,
    fieldConfig: panel.fieldConfig,
    replaceVariables: (text) => text,
    theme,
  });
  const lines = isTable ? tableLines(data) : seriesLines(data);
  if (lines.length === 0) {
    lines.push(`(${panel.fieldConfig.defaults.noValue ?? 'No data'})`);
  }
  return lines.length === 1 ? `${panel.title}: ${lines[0]}` : [`${panel.title}:`, ...lines].join('\n  ');
}

Promise.all(JSON.parse(readFileSync(0, 'utf8')).map(draw)).then((panels) => console.log(panels.join('\n')));
