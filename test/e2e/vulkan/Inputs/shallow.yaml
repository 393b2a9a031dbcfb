extends: vulkan1.2
passes:
  make-reducible: {max-loop-depth: 1}
  structure-control-flow: {max-depth: 2}
