# Budgets so tight that sinking into loops, and its rollback, come into play.
extends: gen12
passes:
  promote-arrays: {array-registers: 32, spare-registers: 0}
  sink-code: {max-growth: 0}
  sink-into-loops:
    {reserved: 116, start: 0, give-up: 8, min-instructions: 0, cover-percent: 0, min-lane-bytes: 1}
