// Gives a function from a panel and its queries' results to the frames that Grafana would draw, after its own
// transformations, overrides and value mappings. The caller supplies its copy of @grafana/data.
//
// Results: {refId: [{labels, value}]}, or with `times` and `values` in place of `value` for a range.
module.exports = (grafana, theme) => {
  // The Grafana application fills these registries, not the library.
  grafana.standardTransformersRegistry.setInit(() =>
    Object.values(grafana.standardTransformers)
      .filter((transformer, index, all) => all.findIndex(({ id }) => id === transformer.id) === index)
      .map((transformer) => ({ id: transformer.id, name: transformer.id, transformation: async () => transformer })),
  );
  const standardOptions = ['unit', 'decimals', 'min', 'max', 'noValue', 'color', 'thresholds', 'mappings', 'links'];
  const tableOptions = ['align', 'cellOptions', 'filterable', 'minWidth', 'width', 'wrapText'];
  const graphOptions = ['axisSoftMax', 'drawStyle', 'fillOpacity', 'lineInterpolation', 'lineWidth', 'showPoints', 'spanNulls', 'stacking'];
  const option = (id, path, isCustom) => ({ id, path, isCustom, name: id, process: (v) => v, shouldApply: () => true });
  grafana.standardFieldConfigEditorRegistry.setInit(() => [
    ...standardOptions.map((id) => ({ ...option(id, id, false), shouldApply: (field) => field.type !== 'time' })),
    ...[...tableOptions, ...graphOptions].map((id) => option(`custom.${id}`, id, true)),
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
      results[refId].map(({ labels, value, times = [0], values = [value] }) => {
        const config = { displayNameFromDS: legendFormat && grafana.renderLegendFormat(legendFormat, labels) };
        const fields = [
          { name: 'Time', type: 'time', values: times },
          { name: 'Value', type: 'number', config, values },
        ];
        return grafana.createDataFrame({ refId, fields });
      }),
    );
  }

  return async (panel, results) => {
    checkIds(panel);
    const isTable = panel.targets.every(({ format }) => format === 'table');
    const frames = isTable ? tableFrames(panel, results) : seriesFrames(panel, results);
    const data = await new Promise((next, error) =>
      grafana.transformDataFrame(panel.transformations ?? [], frames).subscribe({ next, error }),
    );
    const { fieldConfig } = panel;
    return grafana.applyFieldOverrides({ data, fieldConfig, replaceVariables: (text) => text, theme, timeZone: 'utc' });
  };
};
