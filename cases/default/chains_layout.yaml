# Transposes, reshapes and pads beside the operators, and the reshape-transpose-reshape spellings
# that optimisers replace by them.
cases:
  # Layout transposes that converters wrap around an operator and optimisers push through it.
  - name: wrapped-d2s-dcr
    shape: [2, 3, 5, 8]
    steps:
      - {op: transpose, axes: [0, 3, 1, 2]}
      - {op: depth_to_space, block_size: 2, mode: DCR, layout: NCHW}
      - {op: transpose, axes: [0, 2, 3, 1]}
  - name: wrapped-d2s-crd
    shape: [2, 3, 5, 8]
    steps:
      - {op: transpose, axes: [0, 3, 1, 2]}
      - {op: depth_to_space, block_size: 2, mode: CRD, layout: NCHW}
      - {op: transpose, axes: [0, 2, 3, 1]}
  - name: wrapped-d2s-last
    shape: [2, 8, 3, 5]
    steps:
      - {op: transpose, axes: [0, 2, 3, 1]}
      - {op: depth_to_space, block_size: 2, mode: DCR, layout: NHWC}
      - {op: transpose, axes: [0, 3, 1, 2]}
  - name: wrapped-s2d
    shape: [2, 4, 6, 3]
    steps:
      - {op: transpose, axes: [0, 3, 1, 2]}
      - {op: space_to_depth, block_size: 2, mode: DCR, layout: NCHW}
      - {op: transpose, axes: [0, 2, 3, 1]}
  - name: wrapped-s2d-crd
    shape: [2, 4, 6, 3]
    steps:
      - {op: transpose, axes: [0, 3, 1, 2]}
      - {op: space_to_depth, block_size: 2, mode: CRD, layout: NCHW}
      - {op: transpose, axes: [0, 2, 3, 1]}
  - name: wrapped-s2d-last
    shape: [2, 3, 4, 6]
    steps:
      - {op: transpose, axes: [0, 2, 3, 1]}
      - {op: space_to_depth, block_size: 2, mode: DCR, layout: NHWC}
      - {op: transpose, axes: [0, 3, 1, 2]}
  - name: wrapped-s2b
    shape: [2, 5, 3, 4]
    steps:
      - {op: transpose, axes: [0, 2, 3, 1]}
      - {op: space_to_batch, block_shape: [2, 3], paddings: [[1, 0], [0, 2]]}
      - {op: transpose, axes: [0, 3, 1, 2]}
  - name: wrapped-s2b-first
    shape: [2, 3, 4, 5]
    steps:
      - {op: transpose, axes: [0, 3, 1, 2]}
      - {op: space_to_batch, block_shape: [2, 3], paddings: [[1, 0], [0, 2]], layout: NCHW}
      - {op: transpose, axes: [0, 2, 3, 1]}
  - name: wrapped-b2s
    shape: [6, 5, 3, 4]
    steps:
      - {op: transpose, axes: [0, 2, 3, 1]}
      - {op: batch_to_space, block_shape: [2, 3], crops: [[1, 0], [0, 2]]}
      - {op: transpose, axes: [0, 3, 1, 2]}
  - name: wrapped-b2s-first
    shape: [6, 3, 4, 5]
    steps:
      - {op: transpose, axes: [0, 3, 1, 2]}
      - {op: batch_to_space, block_shape: [2, 3], crops: [[1, 0], [0, 2]], layout: NCHW}
      - {op: transpose, axes: [0, 2, 3, 1]}
  - name: wrapped-dilate
    shape: [2, 3, 4, 5]
    steps:
      - {op: transpose, axes: [0, 2, 3, 1]}
      - {op: dilate, strides: [1, 2, 3, 1], dilation_value: -7}
      - {op: transpose, axes: [0, 3, 1, 2]}
  - name: wrapped-pixel-shuffle
    shape: [2, 3, 5, 8]
    steps:
      - {op: transpose, axes: [0, 3, 1, 2]}
      - {op: pixel_shuffle, upscale_factor: 2}
      - {op: transpose, axes: [0, 2, 3, 1]}
  - name: wrapped-pixel-unshuffle
    shape: [2, 4, 6, 3]
    steps:
      - {op: transpose, axes: [0, 3, 1, 2]}
      - {op: pixel_unshuffle, downscale_factor: 2}
      - {op: transpose, axes: [0, 2, 3, 1]}
  - name: wrapped-channel-shuffle
    shape: [2, 3, 5, 6]
    steps:
      - {op: transpose, axes: [0, 3, 1, 2]}
      - {op: channel_shuffle, groups: 2}
      - {op: transpose, axes: [0, 2, 3, 1]}
  - name: wrapped-d2s-int8
    shape: [1, 3, 5, 8]
    dtype: int8
    steps:
      - {op: transpose, axes: [0, 3, 1, 2]}
      - {op: depth_to_space, block_size: 2, mode: CRD, layout: NCHW}
      - {op: transpose, axes: [0, 2, 3, 1]}

  # Near misses: transposes that do not cancel, that stand alone, or that exchange the blocked axes
  # or move the batch.
  - name: unmatched-d2s
    shape: [2, 3, 5, 8]
    steps:
      - {op: transpose, axes: [0, 3, 1, 2]}
      - {op: depth_to_space, block_size: 2, mode: DCR, layout: NCHW}
      - {op: transpose, axes: [0, 3, 2, 1]}
  - name: unmatched-d2s-last
    shape: [2, 8, 3, 5]
    steps:
      - {op: transpose, axes: [0, 2, 3, 1]}
      - {op: depth_to_space, block_size: 2, mode: DCR, layout: NHWC}
      - {op: transpose, axes: [0, 2, 3, 1]}
  - name: before-d2s
    shape: [2, 3, 5, 8]
    steps:
      - {op: transpose, axes: [0, 3, 1, 2]}
      - {op: depth_to_space, block_size: 2, mode: CRD, layout: NCHW}
  - name: after-s2d
    shape: [2, 3, 4, 6]
    steps:
      - {op: space_to_depth, block_size: 2, mode: DCR, layout: NCHW}
      - {op: transpose, axes: [0, 2, 3, 1]}
  - name: exchanged-d2s
    shape: [1, 8, 3, 3]
    steps:
      - {op: transpose, axes: [0, 1, 3, 2]}
      - {op: depth_to_space, block_size: 2, mode: DCR, layout: NCHW}
      - {op: transpose, axes: [0, 1, 3, 2]}
  - name: exchanged-s2d-last
    shape: [1, 4, 4, 3]
    steps:
      - {op: transpose, axes: [0, 2, 1, 3]}
      - {op: space_to_depth, block_size: 2, mode: DCR, layout: NHWC}
      - {op: transpose, axes: [0, 2, 1, 3]}
  - name: exchanged-s2b
    shape: [2, 4, 3, 2]
    steps:
      - {op: transpose, axes: [0, 2, 1, 3]}
      - {op: space_to_batch, block_shape: [2, 3], paddings: [[1, 0], [0, 2]]}
      - {op: transpose, axes: [0, 2, 1, 3]}
  - name: exchanged-b2s
    shape: [6, 4, 3, 2]
    steps:
      - {op: transpose, axes: [0, 2, 1, 3]}
      - {op: batch_to_space, block_shape: [2, 3], crops: [[1, 0], [0, 2]]}
      - {op: transpose, axes: [0, 2, 1, 3]}
  - name: batch-as-channels-s2b
    shape: [3, 4, 6, 2]
    steps:
      - {op: transpose, axes: [3, 1, 2, 0]}
      - {op: space_to_batch, block_shape: [2, 2]}
      - {op: transpose, axes: [3, 1, 2, 0]}
  - name: batch-as-channels-b2s
    shape: [2, 3, 5, 8]
    steps:
      - {op: transpose, axes: [3, 1, 2, 0]}
      - {op: batch_to_space, block_shape: [2, 2]}
      - {op: transpose, axes: [3, 1, 2, 0]}
  - name: batch-as-channels-d2s
    shape: [8, 2, 3, 5]
    steps:
      - {op: transpose, axes: [1, 0, 2, 3]}
      - {op: depth_to_space, block_size: 2, mode: DCR, layout: NCHW}
      - {op: transpose, axes: [1, 0, 2, 3]}

  # The operators spelt out, as exporters write them.
  - name: spelt-d2s-dcr
    shape: [2, 12, 4, 5]
    steps:
      - {op: reshape, shape: [2, 2, 2, 3, 4, 5]}
      - {op: transpose, axes: [0, 3, 4, 1, 5, 2]}
      - {op: reshape, shape: [2, 3, 8, 10]}
  - name: spelt-d2s-crd
    shape: [2, 12, 4, 5]
    steps:
      - {op: reshape, shape: [2, 3, 2, 2, 4, 5]}
      - {op: transpose, axes: [0, 1, 4, 2, 5, 3]}
      - {op: reshape, shape: [2, 3, 8, 10]}
  - name: spelt-d2s-last
    shape: [2, 4, 5, 12]
    steps:
      - {op: reshape, shape: [2, 4, 5, 2, 2, 3]}
      - {op: transpose, axes: [0, 1, 3, 2, 4, 5]}
      - {op: reshape, shape: [2, 8, 10, 3]}
  - name: spelt-d2s-rank-3
    shape: [2, 6, 5]
    steps:
      - {op: reshape, shape: [2, 2, 3, 5]}
      - {op: transpose, axes: [0, 2, 3, 1]}
      - {op: reshape, shape: [2, 3, 10]}
  - name: spelt-s2d-dcr
    shape: [2, 3, 8, 10]
    steps:
      - {op: reshape, shape: [2, 3, 4, 2, 5, 2]}
      - {op: transpose, axes: [0, 3, 5, 1, 2, 4]}
      - {op: reshape, shape: [2, 12, 4, 5]}
  - name: spelt-s2d-crd
    shape: [2, 3, 8, 10]
    steps:
      - {op: reshape, shape: [2, 3, 4, 2, 5, 2]}
      - {op: transpose, axes: [0, 1, 3, 5, 2, 4]}
      - {op: reshape, shape: [2, 12, 4, 5]}
  - name: spelt-s2d-last
    shape: [2, 8, 10, 3]
    steps:
      - {op: reshape, shape: [2, 4, 2, 5, 2, 3]}
      - {op: transpose, axes: [0, 1, 3, 2, 4, 5]}
      - {op: reshape, shape: [2, 4, 5, 12]}
  - name: spelt-channel-shuffle
    shape: [2, 6, 4, 5]
    steps:
      - {op: reshape, shape: [2, 2, 3, 4, 5]}
      - {op: transpose, axes: [0, 2, 1, 3, 4]}
      - {op: reshape, shape: [2, 6, 4, 5]}
  - name: spelt-channel-shuffle-flat
    shape: [2, 6, 4, 5]
    steps:
      - {op: reshape, shape: [2, 2, 3, 20]}
      - {op: transpose, axes: [0, 2, 1, 3]}
      - {op: reshape, shape: [2, 6, 4, 5]}
  - name: spelt-s2b
    shape: [2, 3, 6, 2]
    steps:
      - {op: pad, pad_width: [[0, 0], [1, 0], [0, 0], [0, 0]]}
      - {op: reshape, shape: [2, 2, 2, 2, 3, 2]}
      - {op: transpose, axes: [2, 4, 0, 1, 3, 5]}
      - {op: reshape, shape: [12, 2, 2, 2]}
  - name: spelt-b2s
    shape: [12, 2, 4, 3]
    steps:
      - {op: reshape, shape: [2, 3, 2, 2, 4, 3]}
      - {op: transpose, axes: [2, 3, 0, 4, 1, 5]}
      - {op: reshape, shape: [2, 4, 12, 3]}

  # Near misses with the shapes of the real thing: the block's rows and columns exchanged, one
  # mode's split with the other's order, unequal blocks, or another final shape.
  - name: almost-d2s-dcr
    shape: [2, 12, 4, 5]
    steps:
      - {op: reshape, shape: [2, 2, 2, 3, 4, 5]}
      - {op: transpose, axes: [0, 3, 4, 2, 5, 1]}
      - {op: reshape, shape: [2, 3, 8, 10]}
  - name: almost-d2s-crd
    shape: [2, 12, 4, 5]
    steps:
      - {op: reshape, shape: [2, 3, 2, 2, 4, 5]}
      - {op: transpose, axes: [0, 1, 4, 3, 5, 2]}
      - {op: reshape, shape: [2, 3, 8, 10]}
  - name: almost-d2s-last
    shape: [2, 4, 5, 12]
    steps:
      - {op: reshape, shape: [2, 4, 5, 2, 2, 3]}
      - {op: transpose, axes: [0, 1, 4, 2, 3, 5]}
      - {op: reshape, shape: [2, 8, 10, 3]}
  - name: almost-d2s-mixed
    shape: [2, 12, 4, 5]
    steps:
      - {op: reshape, shape: [2, 2, 2, 3, 4, 5]}
      - {op: transpose, axes: [0, 1, 4, 2, 5, 3]}
      - {op: reshape, shape: [2, 3, 8, 10]}
  - name: almost-d2s-tiled
    shape: [1, 8, 2, 2]
    steps:
      - {op: reshape, shape: [1, 2, 2, 2, 2, 2]}
      - {op: transpose, axes: [0, 1, 2, 4, 3, 5]}
      - {op: reshape, shape: [1, 2, 4, 4]}
  - name: almost-d2s-unequal
    shape: [1, 12, 4, 5]
    steps:
      - {op: reshape, shape: [1, 2, 2, 3, 4, 5]}
      - {op: transpose, axes: [0, 1, 4, 2, 5, 3]}
      - {op: reshape, shape: [1, 2, 8, 15]}
  - name: almost-d2s-final-shape
    shape: [2, 12, 4, 5]
    steps:
      - {op: reshape, shape: [2, 3, 2, 2, 4, 5]}
      - {op: transpose, axes: [0, 1, 4, 2, 5, 3]}
      - {op: reshape, shape: [2, 3, 10, 8]}
  - name: almost-d2s-first-shape
    shape: [2, 12, 4, 5]
    steps:
      - {op: reshape, shape: [2, 3, 2, 2, 5, 4]}
      - {op: transpose, axes: [0, 1, 4, 2, 5, 3]}
      - {op: reshape, shape: [2, 3, 8, 10]}
  - name: almost-s2d-dcr
    shape: [2, 3, 8, 10]
    steps:
      - {op: reshape, shape: [2, 3, 4, 2, 5, 2]}
      - {op: transpose, axes: [0, 5, 3, 1, 2, 4]}
      - {op: reshape, shape: [2, 12, 4, 5]}
  - name: almost-s2d-crd
    shape: [2, 3, 8, 10]
    steps:
      - {op: reshape, shape: [2, 3, 4, 2, 5, 2]}
      - {op: transpose, axes: [0, 1, 5, 3, 2, 4]}
      - {op: reshape, shape: [2, 12, 4, 5]}
  - name: almost-s2d-last
    shape: [2, 8, 10, 3]
    steps:
      - {op: reshape, shape: [2, 4, 2, 5, 2, 3]}
      - {op: transpose, axes: [0, 1, 3, 4, 2, 5]}
      - {op: reshape, shape: [2, 4, 5, 12]}
  - name: almost-channel-shuffle
    shape: [2, 6, 4, 4]
    steps:
      - {op: reshape, shape: [2, 2, 3, 4, 4]}
      - {op: transpose, axes: [0, 2, 1, 4, 3]}
      - {op: reshape, shape: [2, 6, 4, 4]}
  - name: almost-channel-shuffle-split
    shape: [2, 6, 4, 5]
    steps:
      - {op: reshape, shape: [2, 3, 4, 2, 5]}
      - {op: transpose, axes: [0, 2, 1, 3, 4]}
      - {op: reshape, shape: [2, 6, 4, 5]}

  # A pad folds into space_to_batch only if it adds zeros, and only on the blocked axes.
  - name: pad-s2b
    shape: [2, 3, 3, 2]
    steps:
      - {op: pad, pad_width: [[0, 0], [1, 0], [2, 1], [0, 0]]}
      - {op: space_to_batch, block_shape: [2, 3]}
  - name: pad-s2b-padded
    shape: [2, 3, 4, 2]
    steps:
      - {op: pad, pad_width: [[0, 0], [1, 0], [2, 1], [0, 0]]}
      - {op: space_to_batch, block_shape: [2, 3], paddings: [[0, 2], [1, 1]]}
  - name: pad-value-s2b
    shape: [2, 3, 4, 2]
    steps:
      - {op: pad, pad_width: [[0, 0], [1, 0], [2, 1], [0, 0]], constant_values: 5}
      - {op: space_to_batch, block_shape: [2, 3], paddings: [[0, 2], [1, 1]]}
  - name: pad-channels-s2b
    shape: [1, 4, 3, 2]
    steps:
      - {op: pad, pad_width: [[0, 0], [0, 0], [0, 0], [1, 2]]}
      - {op: space_to_batch, block_shape: [2, 3]}
  - name: pad-batch-s2b
    shape: [1, 4, 3, 2]
    steps:
      - {op: pad, pad_width: [[1, 0], [0, 0], [0, 0], [0, 0]]}
      - {op: space_to_batch, block_shape: [2, 3]}
  - name: pad-s2b-quantised
    shape: [2, 3, 4, 2]
    dtype: int8
    quant: {scale: 0.5, zero_point: -3}
    steps:
      - {op: pad, pad_width: [[0, 0], [1, 0], [2, 1], [0, 0]]}
      - {op: space_to_batch, block_shape: [2, 3], paddings: [[0, 2], [1, 1]]}
  - name: b2s-pad
    shape: [6, 2, 2, 2]
    steps:
      - {op: batch_to_space, block_shape: [2, 3], crops: [[1, 0], [2, 1]]}
      - {op: pad, pad_width: [[0, 0], [1, 0], [2, 1], [0, 0]]}
  - name: pad-s2d
    shape: [1, 2, 3, 5]
    steps:
      - {op: pad, pad_width: [[0, 0], [0, 0], [1, 0], [0, 1]]}
      - {op: space_to_depth, block_size: 2, mode: DCR, layout: NCHW}
  - name: pad-s2d-last
    shape: [1, 3, 3, 2]
    steps:
      - {op: pad, pad_width: [[0, 0], [1, 0], [2, 1], [0, 0]]}
      - {op: space_to_depth, block_size: 2, mode: DCR, layout: NHWC}
  - name: dilate-pad
    shape: [1, 3, 4, 2]
    steps:
      - {op: dilate, strides: [1, 2, 2, 1], dilation_value: -7}
      - {op: pad, pad_width: [[0, 0], [1, 0], [2, 1], [0, 0]]}

  # A relu commutes with the operators, but not with a negative fill.
  - name: relu-d2s
    shape: [1, 8, 2, 3]
    steps:
      - {op: relu}
      - {op: depth_to_space, block_size: 2, mode: CRD, layout: NCHW}
  - name: s2d-last-relu
    shape: [1, 4, 6, 2]
    steps:
      - {op: space_to_depth, block_size: 2, mode: DCR, layout: NHWC}
      - {op: relu}
  - name: b2s-relu
    shape: [4, 2, 3, 2]
    steps:
      - {op: batch_to_space, block_shape: [2, 2], crops: [[1, 0], [0, 1]]}
      - {op: relu}
  - name: relu-dilate
    shape: [1, 3, 4, 2]
    steps:
      - {op: relu}
      - {op: dilate, strides: [1, 2, 3, 1], dilation_value: -7}
  - name: dilate-relu
    shape: [1, 3, 4, 2]
    steps:
      - {op: dilate, strides: [1, 2, 3, 1], dilation_value: -7}
      - {op: relu}
