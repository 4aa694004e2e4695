# Calls that depth_to_space and space_to_depth must refuse. Each breaks one validity rule, and where
# it can, in a way that a lazy check lets through.
expect: reject
cases:
  # The channels must divide by the block's whole volume, not only by its edge.
  - name: d2s-channels-6
    op: depth_to_space
    shape: {N: 1, C: 6, H: 2, W: 3}
    block_size: 2
    matrix: &forms {layout: [NCHW, NHWC], mode: [DCR, CRD]}
  - name: d2s-channels-6-square
    op: depth_to_space
    shape: {N: 1, C: 6, H: 2, W: 2}
    block_size: 2
  - name: d2s-channels-one-over
    op: depth_to_space
    shape: {N: 2, C: 10, H: 2, W: 3}
    block_size: 3
    matrix: *forms
  - name: d2s-channels-too-few
    op: depth_to_space
    shape: {N: 1, C: 2, H: 4, W: 4}
    block_size: 2
    matrix: *forms
  - name: d2s-channels-twice-the-edge
    op: depth_to_space
    shape: {N: 1, C: 24, H: 2, W: 2}
    block_size: 4
    matrix: &layouts {layout: [NCHW, NHWC]}
  - name: d2s-channels-dtypes
    op: depth_to_space
    shape: {N: 1, C: 7, H: 2, W: 3}
    block_size: 2
    matrix: {dtype: [int8, float16, int64], layout: [NCHW, NHWC]}
  - name: d2s-channels-quantised
    op: depth_to_space
    shape: {N: 1, C: 6, H: 2, W: 3}
    block_size: 2
    dtype: uint8
    quant: {scale: 0.5, zero_point: 3}
    matrix: *layouts
  - name: d2s-channels-rank-3
    op: depth_to_space
    shape: {N: 1, C: 5, W: 4}
    block_size: 2
    matrix: *forms
  - name: d2s-channels-rank-5
    op: depth_to_space
    shape: {N: 1, C: 12, D: 2, H: 2, W: 2}
    block_size: 2
    matrix: *forms
  - name: d2s-channels-empty-batch
    op: depth_to_space
    shape: {N: 0, C: 6, H: 2, W: 3}
    block_size: 2
    matrix: *layouts
  - name: d2s-channels-empty-image
    op: depth_to_space
    shape: {N: 1, C: 6, H: 0, W: 3}
    block_size: 2
    matrix: *layouts

  # The block's square is 0 in 32 bits.
  - name: d2s-block-65536
    op: depth_to_space
    shape: {N: 1, C: 4, H: 1, W: 1}
    block_size: 65536
    matrix: *layouts

  # Each spatial axis must divide by itself, even where the element count does.
  - name: s2d-height
    op: space_to_depth
    shape: {N: 1, C: 2, H: 3, W: 4}
    block_size: 2
    matrix: *forms
  - name: s2d-width
    op: space_to_depth
    shape: {N: 1, C: 2, H: 4, W: 3}
    block_size: 2
    matrix: *forms
  - name: s2d-both
    op: space_to_depth
    shape: {N: 2, C: 9, H: 4, W: 5}
    block_size: 3
    matrix: *forms
  - name: s2d-smaller-than-block
    op: space_to_depth
    shape: {N: 1, C: 4, H: 2, W: 8}
    block_size: 4
    matrix: *layouts
  - name: s2d-width-even
    op: space_to_depth
    shape: {N: 1, C: 2, H: 8, W: 6}
    block_size: 4
    matrix: *layouts
  - name: s2d-dtypes
    op: space_to_depth
    shape: {N: 1, C: 2, H: 5, W: 4}
    block_size: 2
    matrix: {dtype: [int8, float16, int64], layout: [NCHW, NHWC]}
  - name: s2d-quantised
    op: space_to_depth
    shape: {N: 1, C: 2, H: 4, W: 5}
    block_size: 2
    dtype: uint8
    quant: {scale: 0.5, zero_point: 3}
    matrix: *layouts
  - {name: s2d-rank-3, op: space_to_depth, shape: {N: 1, C: 2, W: 5}, block_size: 2, matrix: *forms}
  - name: s2d-rank-5-depth
    op: space_to_depth
    shape: {N: 1, C: 2, D: 3, H: 4, W: 4}
    block_size: 2
    matrix: *forms
  - name: s2d-rank-5-height
    op: space_to_depth
    shape: {N: 1, C: 2, D: 4, H: 3, W: 4}
    block_size: 2
    matrix: *layouts
  - name: s2d-rank-5-width
    op: space_to_depth
    shape: {N: 1, C: 2, D: 4, H: 4, W: 3}
    block_size: 2
    matrix: *layouts
  - name: s2d-empty-batch
    op: space_to_depth
    shape: {N: 0, C: 2, H: 3, W: 4}
    block_size: 2
    matrix: *layouts
  - name: s2d-empty-height
    op: space_to_depth
    shape: {N: 1, C: 2, H: 0, W: 3}
    block_size: 2
    matrix: *layouts

  # depth_to_space: a block below 1, on sizes that its square and its magnitude divide; then too few
  # axes.
  - name: d2s-block-below-1
    op: depth_to_space
    shape: {N: 1, C: 4, H: 2, W: 4}
    matrix: {block_size: [0, -1, -2], layout: [NCHW, NHWC], mode: [DCR, CRD]}
  - name: d2s-block-below-1-rank-5
    op: depth_to_space
    shape: {N: 1, C: 8, D: 2, H: 2, W: 2}
    matrix: {block_size: [0, -2], layout: [NCHW, NHWC]}
  - name: d2s-block-0-empty
    op: depth_to_space
    shape: {N: 0, C: 4, H: 2, W: 2}
    block_size: 0
    matrix: *layouts
  - name: d2s-rank-2
    op: depth_to_space
    shape: [4, 4]
    matrix: {block_size: [1, 2], layout: [NCHW, NHWC]}
  - {name: d2s-rank-1, op: depth_to_space, shape: [4], block_size: 2}
  - {name: d2s-rank-0, op: depth_to_space, shape: [], block_size: 2}

  # space_to_depth: a block below 1, on sizes that its square and its magnitude divide; then too few
  # axes.
  - name: s2d-block-below-1
    op: space_to_depth
    shape: {N: 1, C: 4, H: 2, W: 4}
    matrix: {block_size: [0, -1, -2], layout: [NCHW, NHWC], mode: [DCR, CRD]}
  - name: s2d-block-below-1-rank-5
    op: space_to_depth
    shape: {N: 1, C: 8, D: 2, H: 2, W: 2}
    matrix: {block_size: [0, -2], layout: [NCHW, NHWC]}
  - name: s2d-block-0-empty
    op: space_to_depth
    shape: {N: 0, C: 4, H: 2, W: 2}
    block_size: 0
    matrix: *layouts
  - name: s2d-rank-2
    op: space_to_depth
    shape: [4, 4]
    matrix: {block_size: [1, 2], layout: [NCHW, NHWC]}
  - {name: s2d-rank-1, op: space_to_depth, shape: [4], block_size: 2}
  - {name: s2d-rank-0, op: space_to_depth, shape: [], block_size: 2}
