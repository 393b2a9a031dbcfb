extends: gen12
description: Vectorises and sinks whatever it may
passes:
  vectorize-slp: {alu-bytes: 16, lane-move-cost: 1, min-align: 1}
  sink-code: {max-growth: 4096}
  sink-into-loops: {force: 1, min-uniform-values: 1, max-work: 1000}
