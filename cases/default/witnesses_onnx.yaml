# What `opconform explore` found on the runtimes that read ONNX, each as a small case that shows it.
cases:
  # Strides may move from a 1x1 convolution to the step before it, but not past its padding.
  - name: relu-then-padded-strided-conv
    shape: [1, 1, 1, 4]
    steps:
      - {op: relu}
      - {op: conv2d, kernel_shape: [1, 1], strides: [1, 2], pads: [0, 1, 0, 0]}

  # Two steps that need no copy take one value: a reshape, and the transpose inside the resize.
  - name: reshape-beside-channels-last-resize
    shape: [1, 2, 2, 3]
    steps:
      - {op: relu, name: shared}
      - {op: reshape, shape: [12]}
      - {op: resize_nearest, inputs: [shared], sizes: [4, 4], layout: NHWC}

  # The second slice is empty for the least and the greatest size that the first can give.
  - name: slice-of-bounded-axis
    shape: [3, 2]
    steps:
      - {op: slice, starts: [0], ends: [8], axes: [0]}
      - {op: slice, name: rows, starts: [-3], ends: [2], axes: [0]}
      - {op: concat, inputs: [rows, x0], axis: 0}

  # With one channel, both layouts hold the same bytes. After the tile they do not.
  - name: one-channel-tiled-twice
    shape: [2, 3]
    steps:
      - {op: gather, indices: [[[0], [1]]], axis: 0}
      - {op: batch_to_space, block_shape: [1, 1], crops: [[0, 1], [0, 0]], layout: NHWC}
      - {op: tile, reps: [1, 3, 2, 1]}

  # A value that is joined twice has to be copied, and a copy may convert it.
  - name: bfloat16-joined-to-itself
    shape: [2]
    dtype: bfloat16
    steps:
      - {op: concat, inputs: [x0, x0], axis: 0}

  # The transpose parts the axes that the indices made, so it cannot move before the gather.
  - name: gather-then-transpose-of-index-axes
    shape: [2, 2, 2]
    steps:
      - {op: gather, indices: [[0, 1], [1, 1]], axis: 1}
      - {op: transpose, axes: [0, 2, 3, 1]}

  # The padding ends within a row of the reshape, so the copies cannot be merged into one.
  - name: pad-across-rows-then-transpose
    shape: [4]
    steps:
      - {op: pad, pad_width: [[1, 1]]}
      - {op: reshape, shape: [3, 2]}
      - {op: transpose, axes: [1, 0]}
      - {op: reshape, shape: [6]}

  # Three equal steps can share one result, of which two outputs and a step each need their own.
  - name: equal-steps-as-outputs
    shape: [2]
    steps:
      - {op: relu}
      - {op: relu, inputs: [x0]}
      - {op: tile, reps: [2]}
      - {op: relu, inputs: [x0]}
  - name: equal-outputs-after-a-used-step
    shape: [2]
    steps:
      - {op: relu}
      - {op: reshape, shape: [1, 2]}
      - {op: relu, inputs: [x0]}
      - {op: relu, inputs: [x0]}

  # Once the equal reshapes are merged, the relu takes a value that is an output too.
  - name: relu-of-a-reshaped-output
    shape: [2, 2]
    steps:
      - {op: reshape, shape: [4]}
      - {op: reshape, inputs: [x0], shape: [4]}
      - {op: relu}

  # The convolution has a bias of 0.0, which equals the fill but for its sign.
  - name: conv-then-minus-zero-fill
    shape: [1, 1, 1, 1]
    steps:
      - {op: conv2d, kernel_shape: [1, 1]}
      - {op: pad, pad_width: [[0, 0], [0, 0], [0, 0], [1, 0]], constant_values: -0.0}

  # A stride, or a new axis, cannot always move to before the step that makes its axis.
  - name: stride-on-a-new-axis
    shape: [1, 4, 2, 1]
    steps:
      - {op: depth_to_space, block_size: 2}
      - {op: conv2d, kernel_shape: [1, 1], strides: [2, 2]}
  - name: stride-after-expand
    shape: [1, 3]
    steps:
      - {op: expand, sizes: [2, 3]}
      - {op: slice, starts: [0], ends: [3], axes: [1], strides: [3]}
  - name: new-axis-after-expands
    shape: [2]
    steps:
      - {op: expand, sizes: [2, 2]}
      - {op: expand, sizes: [2, 2, 2]}
      - {op: reshape, shape: [2, 1, 4]}

  # The step takes a later output of the split, not the first.
  - name: second-piece-to-batch
    shape: [1, 4, 2, 1]
    steps:
      - {op: split, name: pieces, sizes: [2, 2], axis: 1}
      - {op: space_to_batch, inputs: [pieces.1], block_shape: [2, 2], layout: NHWC}

  # A slice from 0 moves no element, but it changes what a negative index means.
  - name: slice-then-negative-index
    shape: [4]
    steps:
      - {op: slice, starts: [0], ends: [2], axes: [0]}
      - {op: gather_elements, indices: [-1, 0], axis: 0}

  # One zero point for the whole tensor looks like one for each channel, if there is one channel.
  - name: quantised-single-channel-padded
    shape: [1, 1, 2, 2]
    steps:
      - {op: quantize, scale: 0.5, zero_point: 3, dtype: int8}
      - {op: dequantize, scale: 0.5, zero_point: 3}
      - {op: pad, pad_width: [[0, 0], [1, 0], [0, 0], [0, 0]]}

  # One index leaves an axis of size 1, which the transpose moves.
  - name: gather-of-one-then-transpose
    shape: [2, 2, 2]
    steps:
      - {op: gather, indices: [1], axis: 1}
      - {op: transpose, axes: [2, 0, 1]}

  # The second slice is one whole input of the concat. The first has a stride.
  - name: concat-sliced-with-a-stride
    shapes: [[4], [1], [1]]
    steps:
      - {op: concat, name: joined, axis: 0}
      - {op: slice, starts: [0], ends: [3], axes: [0], strides: [2]}
      - {op: slice, inputs: [joined], starts: [4], ends: [5], axes: [0]}

  # A vector gather loads four bytes for each index, so it reaches past the last of these.
  - name: last-byte-gathered
    op: gather
    shape: [7]
    dtype: uint8
    axis: 0
    indices: [6, 0, 6, 1, 2, 6, 6, 6, 3]
