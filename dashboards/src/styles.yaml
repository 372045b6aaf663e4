# How a value is shown: Grafana's field options, and three short forms.
#   steps:  the colour from each value up
#   values: the text and colour of single values
#   cell:   how a table shows the colour
# Green means healthy and nothing else, so no style has it as the colour of a missing value.

plain: {}
alarm: {steps: {1: red}, cell: color-text}
warning: {steps: {1: orange}, cell: color-text}
caution: {steps: {1: yellow}, cell: color-text}
unknown: {steps: {1: purple}}
dropped: {steps: {1: orange}, values: {0: {text: none}}}
wait: {unit: s, decimals: 1, steps: {300: yellow, 900: orange, 3600: red}, values: {0: {text: none}}, cell: color-text}
workloadWait: {unit: s, decimals: 1, steps: {1800: orange}, cell: color-text}
age: {unit: s, decimals: 0, steps: {300: red}, cell: color-text}
date: {unit: "time:MMM D, HH:mm"}
optional: {noValue: "-"}
detail: {noValue: "-", custom: {wrapText: true}}
room: {noValue: "-", steps: {0: orange, 1: text}, cell: color-text}
requested: {unit: percentunit, decimals: 0, min: 0, max: 1, steps: {0: blue, 0.9: red}}
committed: {unit: percentunit, decimals: 0, min: 0, max: 3, steps: {0: blue, 2: orange}}
committedCell: {unit: percentunit, decimals: 0, noValue: "-", steps: {2: orange}, cell: color-text}
onTime: {unit: percentunit, decimals: 2, noValue: No starts recorded, steps: {0: red, "@startTarget": green}}
availability: {unit: percentunit, decimals: 3, noValue: Not recorded}
budget: {unit: percentunit, decimals: 0, noValue: No starts recorded, steps: {-1e9: red, 0: orange, 0.25: green}}
startTime: {unit: s, decimals: 0, noValue: No starts recorded}

cluster:
  links:
    - title: Open this cluster
      url: /d/kraftlet-cluster?var-cluster=${__value.raw:percentencode}&@keepVariables&${__url_time_range}
status:
  cell: color-background
  values:
    0: {text: No runtime, color: "#6e7079"}
    1: {text: Healthy, color: green}
    2: {text: Tenant faults, color: yellow}
    3: {text: Unexplained, color: orange}
    4: {text: Not serving, color: orange}
    5: {text: Half blind, color: purple}
    6: {text: No data, color: purple}
    7: {text: Stuck, color: red}
serving:
  cell: color-background
  values:
    0: {text: "yes", color: green}
    1: {text: not known, color: purple}
    2: {text: "no", color: orange}
    3: {text: "no, yet offered", color: red}
offered: {values: {0: {text: "-"}, 1: {text: "yes"}}}
fault:
  cell: color-text
  values: {platform: {color: red}, unknown: {color: orange}, tenant: {color: yellow}}
rankedFault:
  cell: color-text
  values: {1: {text: platform, color: red}, 2: {text: unknown, color: orange}, 3: {text: tenant, color: yellow}}
nodeState:
  cell: color-text
  values: {usable: {color: green}, not_ready: {color: red}, cordoned: {color: yellow}, no_capacity: {color: orange}}
sourceState:
  cell: color-text
  values: {live: {color: green}, syncing: {color: yellow}, stale: {color: red}, forbidden: {color: red}, absent: {color: "#6e7079"}}

# Graphs. With no soft maximum, a count that stays at zero gets an axis to 100. A stack has no lines, since
# that of a series at zero would colour the top of the one below.
counts:
  decimals: 0
  min: 0
  color: {mode: fixed, fixedColor: blue}
  custom: {drawStyle: line, lineInterpolation: stepAfter, lineWidth: 0, fillOpacity: 55, spanNulls: false, showPoints: never, axisSoftMax: 4, stacking: {mode: normal, group: A}}
lostTime:
  unit: s
  min: 0
  color: {mode: fixed, fixedColor: blue}
  custom: {drawStyle: line, lineWidth: 0, fillOpacity: 55, spanNulls: false, showPoints: never, stacking: {mode: normal, group: A}}
lines:
  decimals: 0
  min: 0
  color: {mode: shades, fixedColor: blue}
  custom: {drawStyle: line, lineInterpolation: stepAfter, lineWidth: 2, fillOpacity: 0, spanNulls: false, showPoints: never, axisSoftMax: 4}
platform: {color: {mode: shades, fixedColor: red}}
unexplained: {color: {mode: shades, fixedColor: orange}}
tenant: {color: {mode: shades, fixedColor: yellow}}
total: {color: {mode: fixed, fixedColor: text}, custom: {lineWidth: 1, fillOpacity: 0, stacking: {mode: none}}}
