// The browser's side: lays a dashboard's panels out on Grafana's grid, and draws each with Grafana's components.
import * as grafana from '@grafana/data';
import { BarGauge, BigValue, GlobalStyles, PanelChrome, TimeSeries } from '@grafana/ui';
import { TableNG } from '@grafana/ui/unstable';
import { createRoot } from 'react-dom/client';
import 'uplot/dist/uPlot.min.css';
import makePanelData from '../tests/panel-data.cjs';

const GAP = 8;
const ROW = 30;
const HEADER = 44;
const theme = grafana.createTheme();
const panelData = makePanelData(grafana, theme);

function Empty({ panel }) {
  const style = { height: '100%', display: 'grid', placeItems: 'center', color: theme.colors.text.secondary };
  return <div style={style}>{panel.fieldConfig.defaults.noValue}</div>;
}

// One box for each value, side by side or stacked as Grafana would.
function Values({ panel, data, width, height, children }) {
  const { fieldConfig, options } = panel;
  const replaceVariables = (text) => text;
  const values = grafana.getFieldDisplayValues({ data, fieldConfig, reduceOptions: options.reduceOptions, replaceVariables, theme });
  const isStacked = options.orientation === 'horizontal' || height > width;
  const box = isStacked ? { width, height: height / values.length } : { width: width / values.length, height };
  return (
    <div style={{ display: 'flex', flexDirection: isStacked ? 'column' : 'row' }}>
      {values.map((value, index) => <div key={index}>{children(value, box)}</div>)}
    </div>
  );
}

const bodies = {
  stat: (props) => (
    <Values {...props}>
      {({ display }, box) => <BigValue {...props.panel.options} {...box} value={display} justifyMode="auto" theme={theme} />}
    </Values>
  ),
  bargauge: (props) => (
    <Values {...props}>
      {({ display, field, view, colIndex }, box) => (
        <BarGauge {...props.panel.options} {...box} value={display} field={field} display={view?.getFieldDisplayProcessor(colIndex)} theme={theme} />
      )}
    </Values>
  ),
  table: ({ panel, data, width, height }) =>
    data[0]?.length ? <TableNG data={data[0]} width={width} height={height} cellHeight={panel.options.cellHeight} /> : <Empty panel={panel} />,
  timeseries: ({ panel, data, width, height, range }) =>
    data.length ? (
      <TimeSeries frames={data} width={width} height={height} timeRange={range} timeZone="utc" legend={panel.options.legend} />
    ) : (
      <Empty panel={panel} />
    ),
};

function Panel({ panel, data, range }) {
  const { x, y, w, h } = panel.gridPos;
  const column = (window.innerWidth - GAP) / 24;
  const size = { width: w * column - GAP, height: h * (ROW + GAP) - GAP };
  const Body = bodies[panel.type];
  return (
    <div style={{ position: 'absolute', left: GAP + x * column, top: HEADER + y * (ROW + GAP), ...size }}>
      {Body ? (
        <PanelChrome title={panel.title} {...size} padding={['table', 'stat'].includes(panel.type) ? 'none' : 'md'}>
          {(width, height) => <Body {...{ panel, data, width, height, range }} />}
        </PanelChrome>
      ) : (
        <h5 style={{ margin: 6 }}>{panel.title}</h5>
      )}
    </div>
  );
}

// Resolves to the page's height.
window.draw = async ({ title, panels, from, to }) => {
  const range = { from: grafana.dateTime(from), to: grafana.dateTime(to), raw: { from: 'now-6h', to: 'now' } };
  const drawn = [];
  for (const { panel, results } of panels) {
    const data = panel.targets ? await panelData(panel, results) : [];
    grafana.cacheFieldDisplayNames(data);
    drawn.push(<Panel key={panel.id} {...{ panel, data, range }} />);
  }
  createRoot(document.getElementById('root')).render(
    <grafana.ThemeContext.Provider value={theme}>
      <GlobalStyles />
      <h4 style={{ padding: 10 }}>{title}</h4>
      {drawn}
    </grafana.ThemeContext.Provider>,
  );
  return HEADER + Math.max(...panels.map(({ panel: { gridPos } }) => gridPos.y + gridPos.h)) * (ROW + GAP);
};
