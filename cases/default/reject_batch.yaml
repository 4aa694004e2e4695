# Calls that space_to_batch and batch_to_space must refuse. Each breaks one validity rule, and where
# it can, in a way that a lazy check lets through.
expect: reject
cases:
  # Each padded axis must divide by its own block, whatever the unpadded size and the element count
  # do.
  - name: s2b-height
    op: space_to_batch
    shape: {N: 1, C: 2, H: 3, W: 4}
    block_shape: [2, 2]
    matrix: &layouts {layout: [NCHW, NHWC]}
  - name: s2b-width
    op: space_to_batch
    shape: {N: 1, C: 2, H: 4, W: 3}
    block_shape: [2, 2]
    matrix: *layouts
  - name: s2b-blocks-exchanged
    op: space_to_batch
    shape: {N: 1, C: 2, H: 3, W: 4}
    block_shape: [2, 3]
    matrix: *layouts
  - name: s2b-smaller-than-block
    op: space_to_batch
    shape: {N: 2, C: 2, H: 2, W: 4}
    block_shape: [4, 2]
    matrix: *layouts
  - name: s2b-only-once-padded
    op: space_to_batch
    shape: {N: 1, C: 2, H: 4, W: 6}
    block_shape: [2, 3]
    matrix:
      layout: [NCHW, NHWC]
      paddings: [[[1, 0], [0, 0]], [[0, 1], [0, 0]], [[0, 0], [1, 0]], [[0, 0], [1, 1]]]
  - name: s2b-dtypes
    op: space_to_batch
    shape: {N: 1, C: 2, H: 5, W: 4}
    block_shape: [2, 2]
    matrix: {dtype: [int8, float16, int64]}
  - name: s2b-quantised
    op: space_to_batch
    shape: {N: 1, C: 2, H: 4, W: 5}
    block_shape: [2, 2]
    dtype: uint8
    quant: {scale: 0.5, zero_point: 3}
    matrix: *layouts
  - name: s2b-rank-3
    op: space_to_batch
    shape: {N: 1, C: 2, W: 5}
    block_shape: [2]
    matrix: *layouts
  - name: s2b-rank-5
    op: space_to_batch
    shape: {N: 1, C: 2, D: 4, H: 4, W: 4}
    matrix: {block_shape: [[3, 2, 2], [2, 3, 2], [2, 2, 3]], layout: [NCHW, NHWC]}
  - name: s2b-empty-batch
    op: space_to_batch
    shape: {N: 0, C: 2, H: 3, W: 4}
    block_shape: [2, 2]
    matrix: *layouts

  # Negative paddings that leave a size which divides, so that they could pass for a crop.
  - name: s2b-negative-both-ends
    op: space_to_batch
    shape: {N: 1, C: 1, H: 4, W: 4}
    block_shape: [2, 2]
    paddings: [[-1, -1], [0, 0]]
    matrix: *layouts
  - name: s2b-negative
    op: space_to_batch
    shape: {N: 1, C: 2, H: 4, W: 6}
    block_shape: [2, 2]
    matrix:
      layout: [NCHW, NHWC]
      paddings:
        - [[-2, 0], [0, 0]]
        - [[0, -2], [0, 0]]
        - [[0, 0], [-2, 0]]
        - [[0, 0], [0, -2]]
        - [[-1, 1], [0, 0]]
        - [[0, 0], [3, -1]]
  - name: s2b-negative-block-1
    op: space_to_batch
    shape: {N: 1, C: 2, H: 4, W: 6}
    block_shape: [1, 1]
    paddings: [[-1, 0], [0, 0]]
    matrix: *layouts
  - name: s2b-negative-rank-3
    op: space_to_batch
    shape: {N: 1, C: 2, W: 6}
    block_shape: [2]
    paddings: [[1, -1]]
    matrix: *layouts
  - name: s2b-negative-rank-5
    op: space_to_batch
    shape: {N: 1, C: 2, D: 2, H: 2, W: 4}
    block_shape: [2, 2, 2]
    paddings: [[0, 0], [0, 0], [-1, 1]]
    matrix: *layouts

  # The batch must divide by the product of the blocks, not only by each of them or by their sum.
  - name: b2s-batch
    op: batch_to_space
    shape: {N: 6, C: 2, H: 2, W: 3}
    block_shape: [2, 2]
    matrix: *layouts
  - name: b2s-batch-one-over
    op: batch_to_space
    shape: {N: 7, C: 2, H: 2, W: 3}
    block_shape: [2, 3]
    matrix: *layouts
  - name: b2s-batch-too-small
    op: batch_to_space
    shape: {N: 2, C: 2, H: 2, W: 2}
    block_shape: [2, 2]
    matrix: *layouts
  - name: b2s-batch-sum-of-blocks
    op: batch_to_space
    shape: {N: 12, C: 1, H: 2, W: 2}
    block_shape: [2, 4]
    matrix: *layouts
  - name: b2s-batch-dtypes
    op: batch_to_space
    shape: {N: 5, C: 2, H: 2, W: 3}
    block_shape: [2, 2]
    matrix: {dtype: [int8, float16, int64]}
  - name: b2s-batch-quantised
    op: batch_to_space
    shape: {N: 6, C: 2, H: 2, W: 3}
    block_shape: [2, 2]
    dtype: uint8
    quant: {scale: 0.5, zero_point: 3}
    matrix: *layouts
  - name: b2s-batch-rank-3
    op: batch_to_space
    shape: {N: 3, C: 2, W: 4}
    block_shape: [2]
    matrix: *layouts
  - name: b2s-batch-rank-5
    op: batch_to_space
    shape: {N: 4, C: 2, D: 1, H: 2, W: 2}
    block_shape: [2, 2, 2]
    matrix: *layouts
  - name: b2s-batch-empty-channels
    op: batch_to_space
    shape: {N: 6, C: 0, H: 2, W: 3}
    block_shape: [2, 2]
    matrix: *layouts

  # The product of the blocks is 0 in 32 bits.
  - name: b2s-block-65536
    op: batch_to_space
    shape: {N: 4, C: 1, H: 1, W: 1}
    block_shape: [65536, 65536]

  # Cropping one more than there is: from one end, from both together, and on both axes, where the
  # two negative sizes multiply to a positive one.
  - name: b2s-over-crop
    op: batch_to_space
    shape: {N: 4, C: 2, H: 2, W: 3}
    block_shape: [2, 2]
    matrix:
      layout: [NCHW, NHWC]
      crops:
        - [[5, 0], [0, 0]]
        - [[0, 5], [0, 0]]
        - [[2, 3], [0, 0]]
        - [[0, 0], [7, 0]]
        - [[0, 0], [0, 7]]
        - [[0, 0], [4, 3]]
        - [[3, 2], [3, 4]]
  - name: b2s-over-crop-block-1
    op: batch_to_space
    shape: {N: 1, C: 2, H: 2, W: 3}
    block_shape: [1, 1]
    crops: [[2, 1], [0, 0]]
    matrix: *layouts
  - name: b2s-over-crop-rank-3
    op: batch_to_space
    shape: {N: 2, C: 2, W: 3}
    block_shape: [2]
    crops: [[4, 3]]
    matrix: *layouts
  - name: b2s-over-crop-rank-5
    op: batch_to_space
    shape: {N: 8, C: 1, D: 2, H: 2, W: 1}
    block_shape: [2, 2, 2]
    crops: [[0, 0], [0, 0], [2, 1]]
    matrix: *layouts
  - name: b2s-over-crop-empty-batch
    op: batch_to_space
    shape: {N: 0, C: 2, H: 2, W: 3}
    block_shape: [2, 2]
    crops: [[3, 2], [0, 0]]
    matrix: *layouts
  - name: b2s-over-crop-empty-axis
    op: batch_to_space
    shape: {N: 4, C: 2, H: 0, W: 3}
    block_shape: [2, 2]
    crops: [[1, 0], [0, 0]]
    matrix: *layouts

  # Negative crops, which could pass for padding or for an index from the end.
  - name: b2s-negative
    op: batch_to_space
    shape: {N: 4, C: 2, H: 2, W: 3}
    block_shape: [2, 2]
    matrix:
      layout: [NCHW, NHWC]
      crops:
        - [[-1, 0], [0, 0]]
        - [[0, -1], [0, 0]]
        - [[0, 0], [-1, 0]]
        - [[0, 0], [0, -1]]
        - [[-1, 1], [0, 0]]
        - [[0, 0], [2, -1]]
  - name: b2s-negative-rank-3
    op: batch_to_space
    shape: {N: 2, C: 2, W: 3}
    block_shape: [2]
    crops: [[1, -1]]
    matrix: *layouts
  - name: b2s-negative-rank-5
    op: batch_to_space
    shape: {N: 8, C: 1, D: 2, H: 2, W: 2}
    block_shape: [2, 2, 2]
    crops: [[0, 0], [0, 0], [-1, 1]]
    matrix: *layouts

  # space_to_batch: a block below 1 on each axis, and two whose product is positive; margins for too
  # few or too many axes; more blocks than axes.
  - name: s2b-block-below-1
    op: space_to_batch
    shape: {N: 4, C: 2, H: 4, W: 6}
    matrix: {block_shape: [[0, 2], [2, 0], [-1, 2], [2, -2], [-2, -2]], layout: [NCHW, NHWC]}
  - name: s2b-block-below-1-rank-3
    op: space_to_batch
    shape: {N: 4, C: 2, W: 4}
    matrix: {block_shape: [[0], [-2]]}
  - name: s2b-block-0-rank-5
    op: space_to_batch
    shape: {N: 4, C: 1, D: 2, H: 2, W: 2}
    block_shape: [2, 2, 0]
  - name: s2b-block-0-empty
    op: space_to_batch
    shape: {N: 0, C: 2, H: 4, W: 6}
    block_shape: [0, 2]
  - name: s2b-margins-length
    op: space_to_batch
    shape: {N: 4, C: 2, H: 4, W: 6}
    block_shape: [2, 2]
    matrix: {layout: [NCHW, NHWC], paddings: [[[0, 0]], [[0, 0], [0, 0], [0, 0]]]}
  - {name: s2b-rank-2, op: space_to_batch, shape: [4, 4], block_shape: [2, 2], matrix: *layouts}
  - name: s2b-rank-3-first
    op: space_to_batch
    shape: [4, 2, 4]
    block_shape: [2, 2]
    layout: NCHW
  - {name: s2b-rank-1, op: space_to_batch, shape: [4], block_shape: [2]}
  - {name: s2b-rank-4, op: space_to_batch, shape: [16, 2, 2, 2], block_shape: [2, 2, 2, 2]}

  # batch_to_space: a block below 1 on each axis, and two whose product is positive; margins for too
  # few or too many axes; more blocks than axes.
  - name: b2s-block-below-1
    op: batch_to_space
    shape: {N: 4, C: 2, H: 4, W: 6}
    matrix: {block_shape: [[0, 2], [2, 0], [-1, 2], [2, -2], [-2, -2]], layout: [NCHW, NHWC]}
  - name: b2s-block-below-1-rank-3
    op: batch_to_space
    shape: {N: 4, C: 2, W: 4}
    matrix: {block_shape: [[0], [-2]]}
  - name: b2s-block-0-rank-5
    op: batch_to_space
    shape: {N: 4, C: 1, D: 2, H: 2, W: 2}
    block_shape: [2, 2, 0]
  - name: b2s-block-0-empty
    op: batch_to_space
    shape: {N: 0, C: 2, H: 4, W: 6}
    block_shape: [0, 2]
  - name: b2s-margins-length
    op: batch_to_space
    shape: {N: 4, C: 2, H: 4, W: 6}
    block_shape: [2, 2]
    matrix: {layout: [NCHW, NHWC], crops: [[[0, 0]], [[0, 0], [0, 0], [0, 0]]]}
  - {name: b2s-rank-2, op: batch_to_space, shape: [4, 4], block_shape: [2, 2], matrix: *layouts}
  - name: b2s-rank-3-first
    op: batch_to_space
    shape: [4, 2, 4]
    block_shape: [2, 2]
    layout: NCHW
  - {name: b2s-rank-1, op: batch_to_space, shape: [4], block_shape: [2]}
  - {name: b2s-rank-4, op: batch_to_space, shape: [16, 2, 2, 2], block_shape: [2, 2, 2, 2]}
