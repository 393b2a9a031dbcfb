# As few-registers.yaml, and with vector arithmetic cheap enough for whole trees to form.
extends: vulkan1.2
passes:
  vectorize-slp: {alu-bytes: 16, min-align: 4}
  sink-code: {max-growth: 0}
  sink-into-loops:
    {reserved: 116, start: 0, give-up: 8, min-instructions: 0, cover-percent: 0, min-lane-bytes: 1}
