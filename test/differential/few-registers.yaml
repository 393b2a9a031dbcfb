# Budgets so tight that sinking into loops, and its rollback, come into play.
extends: gen12
passes:
  promote-arrays: {array-registers: 16}
  sink-into-loops: {reserved: 100, min-instructions: 0, cover-percent: 0}
