# As few-registers.yaml, with a second mode to give a loop up for, and with vector arithmetic cheap
# enough for whole trees to form.
extends: vulkan1.2
registers: {modes: [128, 130]}
passes:
  vectorize-slp: {alu-bytes: 16, min-align: 4}
  sink-code: {max-growth: 0}
  sink-into-loops:
    {reserved: 120, start: 0, give-up: 0, min-instructions: 0, cover-percent: 0, min-lane-bytes: 1}
