# Calls that dilate must refuse. Each breaks one validity rule, and where it can, in a way that a
# lazy check lets through.
op: dilate
expect: reject
cases:
  # A stride below 1 on each axis, also where the axis is too short for the stride to matter.
  - name: stride-below-1
    shape: [2, 3, 4, 5]
    matrix:
      strides:
        - [0, 2, 2, 2]
        - [2, 0, 2, 2]
        - [2, 2, 0, 2]
        - [2, 2, 2, 0]
        - [-1, 2, 2, 2]
        - [2, -1, 2, 2]
        - [2, 2, -1, 2]
        - [2, 2, 2, -1]
  - {name: stride-vector, shape: [4], matrix: {strides: [[0], [-1], [-2]]}}
  - {name: strides-both-negative, shape: [3, 4], strides: [-2, -2]}
  - {name: stride-unit-axis, shape: [1, 4], matrix: {strides: [[0, 2], [-1, 2]]}}
  - {name: stride-empty-axis, shape: [0, 4], matrix: {strides: [[0, 2], [2, 0]]}}
  - {name: stride-int8, shape: [3, 4], strides: [2, 0], dtype: int8}

  # Strides for too few or too many axes, which could be broadcast, padded with 1 or cut short.
  - name: length
    shape: [2, 3, 4]
    matrix: {strides: [[2], [2, 2], [1, 1], [2, 2, 2, 1], [1, 2, 2, 2]]}
  - {name: length-rank-4, shape: [1, 2, 3, 4], strides: [2, 2]}
  - {name: length-empty, shape: [0, 3], strides: [2]}
