# batch_to_space. In the comments, the image is the tensor with the smaller batch, and cells are the
# height and width of the other. Blocks differ between axes unless a case is about equal ones, so
# that no mix-up of the two cancels out.
op: batch_to_space
cases:
  # Without crops. The image's batch is the fastest part of the other's, which only a batch above 1
  # can show.
  - name: one-block
    shape: {N: 4, C: 1, H: 1, W: 1}
    block_shape: [2, 2]
    matrix: &layouts {layout: [NCHW, NHWC]}
  - {name: small, shape: {N: 4, C: 1, H: 2, W: 2}, block_shape: [2, 2], matrix: *layouts}
  - {name: wide, shape: {N: 12, C: 5, H: 4, W: 7}, block_shape: [2, 3], matrix: *layouts}
  - {name: tall, shape: {N: 18, C: 2, H: 7, W: 5}, block_shape: [3, 2], matrix: *layouts}
  - {name: all-equal, shape: {N: 27, C: 3, H: 3, W: 3}, block_shape: [3, 3], matrix: *layouts}
  - {name: batch-of-4, shape: {N: 16, C: 3, H: 2, W: 5}, block_shape: [2, 2], matrix: *layouts}
  - name: batch-of-17
    shape: {N: 102, C: 2, H: 3, W: 2}
    block_shape: [2, 3]
    crops: [[1, 0], [0, 1]]
    matrix: *layouts

  # Axes of 1 get squeezed, merged or taken for contiguous.
  - {name: one-row, shape: {N: 12, C: 3, H: 1, W: 5}, block_shape: [2, 3], matrix: *layouts}
  - {name: one-column, shape: {N: 12, C: 3, H: 5, W: 1}, block_shape: [2, 3], matrix: *layouts}
  - {name: one-cell, shape: {N: 12, C: 5, H: 1, W: 1}, block_shape: [3, 2], matrix: *layouts}
  - name: one-pixel
    shape: {N: 12, C: 3, H: 1, W: 1}
    block_shape: [2, 3]
    crops: [[1, 0], [1, 1]]
    matrix: *layouts

  # Blocks of 1 still crop. Odd blocks defeat shifts, and large ones outgrow unrolled loops and
  # 8-bit offsets.
  - {name: block-1x1, shape: {N: 2, C: 3, H: 4, W: 5}, block_shape: [1, 1], matrix: *layouts}
  - name: block-1x1-crops
    shape: {N: 2, C: 3, H: 6, W: 7}
    block_shape: [1, 1]
    crops: [[1, 2], [3, 0]]
    matrix: {dtype: &tuned [int8, uint8, float16, float32], layout: [NCHW, NHWC]}
  - name: block-1x3
    shape: {N: 6, C: 3, H: 5, W: 4}
    block_shape: [1, 3]
    crops: [[2, 1], [0, 1]]
    matrix: *layouts
  - name: block-3x1
    shape: {N: 6, C: 3, H: 4, W: 5}
    block_shape: [3, 1]
    crops: [[0, 2], [1, 0]]
    matrix: *layouts
  - {name: block-1x2, shape: {N: 4, C: 3, H: 4, W: 5}, block_shape: [1, 2], matrix: *layouts}
  - {name: block-2x1, shape: {N: 4, C: 3, H: 4, W: 5}, block_shape: [2, 1], matrix: *layouts}
  - name: block-2x4
    shape: {N: 16, C: 2, H: 2, W: 3}
    block_shape: [2, 4]
    crops: [[0, 1], [3, 2]]
    matrix: *layouts
  - {name: block-4x2, shape: {N: 16, C: 2, H: 2, W: 3}, block_shape: [4, 2], matrix: *layouts}
  - name: block-5x5
    shape: {N: 50, C: 2, H: 2, W: 3}
    block_shape: [5, 5]
    crops: [[2, 2], [4, 0]]
    matrix: *layouts
  - name: block-5x7
    shape: {N: 70, C: 2, H: 2, W: 3}
    block_shape: [5, 7]
    crops: [[4, 2], [1, 5]]
    matrix: *layouts
  - name: block-6x4
    shape: {N: 48, C: 2, H: 2, W: 3}
    block_shape: [6, 4]
    crops: [[0, 5], [2, 1]]
    matrix: *layouts
  - name: block-9x2
    shape: {N: 36, C: 2, H: 2, W: 3}
    block_shape: [9, 2]
    crops: [[7, 1], [0, 0]]
    matrix: *layouts
  - name: block-12x12
    shape: {N: 288, C: 2, H: 2, W: 3}
    block_shape: [12, 12]
    crops: [[6, 5], [12, 1]]
    matrix: *layouts
  - {name: block-16x16, shape: {N: 512, C: 2, H: 2, W: 3}, block_shape: [16, 16], matrix: *layouts}
  - {name: block-32x2, shape: {N: 128, C: 2, H: 2, W: 3}, block_shape: [32, 2], matrix: *layouts}
  - name: block-17x3
    shape: {N: 102, C: 2, H: 2, W: 3}
    block_shape: [17, 3]
    crops: [[9, 4], [1, 0]]
    matrix: *layouts
  - name: block-2x33
    shape: {N: 132, C: 2, H: 2, W: 3}
    block_shape: [2, 33]
    crops: [[0, 1], [20, 5]]
    matrix: *layouts
  - name: block-17x19
    shape: {N: 646, C: 2, H: 2, W: 3}
    block_shape: [17, 19]
    crops: [[1, 2], [3, 4]]
    matrix: *layouts

  # Each choice of which of the four edges to crop, by less than a block.
  - name: edges-right
    shape: {N: 24, C: 2, H: 3, W: 4}
    block_shape: [3, 4]
    crops: [[0, 0], [0, 1]]
    matrix: *layouts
  - name: edges-left
    shape: {N: 24, C: 2, H: 3, W: 4}
    block_shape: [3, 4]
    crops: [[0, 0], [3, 0]]
    matrix: *layouts
  - name: edges-left-right
    shape: {N: 24, C: 2, H: 3, W: 4}
    block_shape: [3, 4]
    crops: [[0, 0], [3, 1]]
    matrix: *layouts
  - name: edges-bottom
    shape: {N: 24, C: 2, H: 3, W: 4}
    block_shape: [3, 4]
    crops: [[0, 2], [0, 0]]
    matrix: *layouts
  - name: edges-bottom-right
    shape: {N: 24, C: 2, H: 3, W: 4}
    block_shape: [3, 4]
    crops: [[0, 2], [0, 1]]
    matrix: *layouts
  - name: edges-bottom-left
    shape: {N: 24, C: 2, H: 3, W: 4}
    block_shape: [3, 4]
    crops: [[0, 2], [3, 0]]
    matrix: *layouts
  - name: edges-bottom-left-right
    shape: {N: 24, C: 2, H: 3, W: 4}
    block_shape: [3, 4]
    crops: [[0, 2], [3, 1]]
    matrix: *layouts
  - name: edges-top
    shape: {N: 24, C: 2, H: 3, W: 4}
    block_shape: [3, 4]
    crops: [[1, 0], [0, 0]]
    matrix: *layouts
  - name: edges-top-right
    shape: {N: 24, C: 2, H: 3, W: 4}
    block_shape: [3, 4]
    crops: [[1, 0], [0, 1]]
    matrix: *layouts
  - name: edges-top-left
    shape: {N: 24, C: 2, H: 3, W: 4}
    block_shape: [3, 4]
    crops: [[1, 0], [3, 0]]
    matrix: *layouts
  - name: edges-top-left-right
    shape: {N: 24, C: 2, H: 3, W: 4}
    block_shape: [3, 4]
    crops: [[1, 0], [3, 1]]
    matrix: *layouts
  - name: edges-top-bottom
    shape: {N: 24, C: 2, H: 3, W: 4}
    block_shape: [3, 4]
    crops: [[1, 2], [0, 0]]
    matrix: *layouts
  - name: edges-top-bottom-right
    shape: {N: 24, C: 2, H: 3, W: 4}
    block_shape: [3, 4]
    crops: [[1, 2], [0, 1]]
    matrix: *layouts
  - name: edges-top-bottom-left
    shape: {N: 24, C: 2, H: 3, W: 4}
    block_shape: [3, 4]
    crops: [[1, 2], [3, 0]]
    matrix: *layouts
  - name: edges-top-bottom-left-right
    shape: {N: 24, C: 2, H: 3, W: 4}
    block_shape: [3, 4]
    crops: [[1, 2], [3, 1]]
    matrix: *layouts

  # Equal crops select shortcuts. Whole blocks and more shift the cells as well as the offsets
  # within them, and leave some batches with nothing of the image.
  - name: same-all-round
    shape: {N: 8, C: 2, H: 3, W: 4}
    block_shape: [2, 2]
    crops: [[1, 1], [1, 1]]
    matrix: *layouts
  - name: symmetric
    shape: {N: 12, C: 2, H: 4, W: 3}
    block_shape: [2, 3]
    crops: [[1, 1], [2, 2]]
    matrix: *layouts
  - name: same-on-both-axes
    shape: {N: 8, C: 2, H: 3, W: 3}
    block_shape: [2, 2]
    crops: [[0, 1], [0, 1]]
    matrix: *layouts
  - name: lopsided-on-both-axes
    shape: {N: 18, C: 2, H: 3, W: 4}
    block_shape: [3, 3]
    crops: [[2, 1], [2, 1]]
    matrix: *layouts
  - name: mirrored
    shape: {N: 8, C: 2, H: 3, W: 4}
    block_shape: [2, 2]
    crops: [[1, 0], [0, 1]]
    matrix: *layouts
  - name: whole-block-before
    shape: {N: 12, C: 2, H: 3, W: 4}
    block_shape: [2, 3]
    crops: [[2, 0], [3, 0]]
    matrix: *layouts
  - name: whole-block-after
    shape: {N: 12, C: 2, H: 3, W: 4}
    block_shape: [2, 3]
    crops: [[0, 2], [0, 3]]
    matrix: *layouts
  - name: whole-blocks-all-round
    shape: {N: 8, C: 2, H: 4, W: 7}
    block_shape: [2, 2]
    crops: [[2, 2], [4, 4]]
    matrix: *layouts
  - name: past-a-block-top
    shape: {N: 12, C: 2, H: 4, W: 2}
    block_shape: [2, 3]
    crops: [[3, 0], [0, 0]]
    matrix: *layouts
  - name: past-a-block-bottom
    shape: {N: 12, C: 2, H: 4, W: 2}
    block_shape: [2, 3]
    crops: [[0, 5], [0, 0]]
    matrix: *layouts
  - name: past-a-block-left
    shape: {N: 12, C: 2, H: 2, W: 4}
    block_shape: [2, 3]
    crops: [[0, 0], [7, 0]]
    matrix: *layouts
  - name: past-a-block-right
    shape: {N: 12, C: 2, H: 2, W: 4}
    block_shape: [2, 3]
    crops: [[0, 0], [0, 4]]
    matrix: *layouts
  - name: more-than-the-image
    shape: {N: 12, C: 2, H: 7, W: 6}
    block_shape: [2, 3]
    crops: [[7, 4], [5, 11]]
    matrix: *layouts
  - name: within-one-block
    shape: {N: 40, C: 2, H: 1, W: 1}
    block_shape: [4, 5]
    crops: [[1, 1], [2, 1]]
    matrix: *layouts
  - name: long-margins
    shape: {N: 12, C: 2, H: 27, W: 24}
    block_shape: [2, 3]
    crops: [[17, 34], [66, 1]]
    matrix: *layouts
  - name: margins-past-255-before
    shape: {N: 8, C: 2, H: 131, W: 2}
    block_shape: [2, 2]
    crops: [[259, 0], [0, 1]]
    matrix: *layouts
  - name: margins-past-255-sideways
    shape: {N: 8, C: 2, H: 2, W: 261}
    block_shape: [2, 2]
    crops: [[1, 0], [257, 262]]
    matrix: *layouts

  # An empty tensor is valid. So is cropping to nothing, from either end or both.
  - name: empty-batch
    shape: {N: 0, C: 3, H: 2, W: 4}
    block_shape: [2, 3]
    crops: [[1, 0], [0, 2]]
    matrix: *layouts
  - name: empty-channels
    shape: {N: 12, C: 0, H: 3, W: 4}
    block_shape: [2, 3]
    crops: [[1, 0], [0, 2]]
    matrix: *layouts
  - {name: empty-height, shape: {N: 12, C: 3, H: 0, W: 4}, block_shape: [2, 3], matrix: *layouts}
  - name: empty-width
    shape: {N: 12, C: 3, H: 4, W: 0}
    block_shape: [2, 3]
    crops: [[1, 0], [0, 0]]
    matrix: *layouts
  - {name: empty-everywhere, shape: {N: 0, C: 0, H: 0, W: 0}, block_shape: [2, 2], matrix: *layouts}
  - name: to-nothing-top
    shape: {N: 12, C: 3, H: 2, W: 4}
    block_shape: [2, 3]
    crops: [[4, 0], [0, 0]]
    matrix: *layouts
  - name: to-nothing-right
    shape: {N: 6, C: 3, H: 4, W: 2}
    block_shape: [2, 3]
    crops: [[0, 1], [0, 6]]
    matrix: *layouts
  - name: to-nothing-both-ends
    shape: {N: 4, C: 2, H: 2, W: 3}
    block_shape: [2, 2]
    crops: [[1, 3], [3, 3]]
    matrix: {dtype: &widths [uint8, float16, int32, float64], layout: [NCHW, NHWC]}
  - name: to-nothing-quantised
    shape: {N: 4, C: 2, H: 1, W: 3}
    block_shape: [2, 2]
    crops: [[1, 1], [0, 0]]
    dtype: uint8
    quant: {scale: 0.5, zero_point: 7}
    matrix: *layouts

  # Kernels are chosen by dtype, layout, block and whether there are crops.
  - name: dtypes-plain
    shape: {N: 8, C: 3, H: 4, W: 9}
    block_shape: [2, 2]
    matrix:
      dtype: &dtypes
        [bool, int8, uint8, int16, uint16, int32, uint32, int64, uint64, float16, bfloat16, float32,
         float64, float8_e4m3fn, float8_e5m2, complex64, complex128]
      layout: [NCHW, NHWC]
  - name: dtypes-block-2x2
    shape: {N: 8, C: 4, H: 3, W: 7}
    block_shape: [2, 2]
    crops: [[1, 0], [2, 3]]
    matrix: {dtype: *dtypes, layout: [NCHW, NHWC]}
  - name: dtypes-block-3x2
    shape: {N: 18, C: 2, H: 5, W: 4}
    block_shape: [3, 2]
    crops: [[4, 1], [0, 1]]
    matrix: {dtype: *dtypes, layout: [NCHW, NHWC]}
  - name: dtypes-block-3x3
    shape: {N: 9, C: 3, H: 2, W: 5}
    block_shape: [3, 3]
    crops: [[1, 1], [2, 2]]
    matrix: {dtype: *tuned, layout: [NCHW, NHWC]}
  - name: dtypes-block-4x4
    shape: {N: 32, C: 3, H: 3, W: 2}
    block_shape: [4, 4]
    crops: [[3, 2], [1, 0]]
    matrix: {dtype: *tuned, layout: [NCHW, NHWC]}
  - name: dtypes-block-8x8
    shape: {N: 64, C: 4, H: 2, W: 3}
    block_shape: [8, 8]
    crops: [[3, 4], [0, 7]]
    matrix: {dtype: *tuned, layout: [NCHW, NHWC]}
  - name: other-float8
    shape: {N: 6, C: 3, H: 2, W: 4}
    block_shape: [2, 3]
    crops: [[1, 0], [0, 2]]
    matrix:
      dtype: [float8_e4m3fnuz, float8_e5m2fnuz, float8_e4m3b11fnuz, float8_e4m3, float8_e3m4]

  # Quantised values are moved as they are stored, whatever the scale and zero point.
  - name: quantised-int8
    shape: {N: 12, C: 3, H: 4, W: 5}
    block_shape: [2, 3]
    crops: [[1, 2], [2, 3]]
    dtype: int8
    matrix:
      layout: [NCHW, NHWC]
      quant: [{scale: 0.5, zero_point: -128}, {scale: 0.1, zero_point: 5}]
  - name: quantised-uint8
    shape: {N: 12, C: 3, H: 4, W: 5}
    block_shape: [2, 3]
    crops: [[1, 2], [2, 3]]
    dtype: uint8
    matrix:
      layout: [NCHW, NHWC]
      quant: [{scale: 0.1, zero_point: 128}, {scale: 0.5, zero_point: 255}]
  - name: quantised-int16
    shape: {N: 12, C: 3, H: 4, W: 5}
    block_shape: [2, 3]
    crops: [[1, 2], [2, 3]]
    dtype: int16
    matrix:
      layout: [NCHW, NHWC]
      quant: [{scale: 0.5, zero_point: -300}, {scale: 0.001, zero_point: 0}]
  - name: quantised-uint16
    shape: {N: 12, C: 3, H: 4, W: 5}
    block_shape: [2, 3]
    crops: [[1, 2], [2, 3]]
    dtype: uint16
    matrix: {layout: [NCHW, NHWC], quant: [{scale: 0.5, zero_point: 40000}]}
  - name: quantised-plain
    shape: {N: 4, C: 3, H: 2, W: 4}
    block_shape: [2, 2]
    quant: {scale: 0.5, zero_point: 9}
    matrix: {dtype: [int8, uint8], layout: [NCHW, NHWC]}
  - name: quantised-aligned
    shape: {N: 4, C: 16, H: 3, W: 16}
    block_shape: [2, 2]
    crops: [[0, 1], [0, 1]]
    quant: {scale: 0.5, zero_point: 9}
    matrix: {dtype: [int8, uint8], layout: [NCHW, NHWC]}
  - name: quantised-past-a-block
    shape: {N: 18, C: 1, H: 4, W: 5}
    block_shape: [3, 3]
    crops: [[7, 0], [4, 5]]
    quant: {scale: 0.5, zero_point: 9}
    matrix: {dtype: [int8, uint8], layout: [NCHW, NHWC]}
  - name: quantised-block-1x1
    shape: {N: 1, C: 17, H: 4, W: 5}
    block_shape: [1, 1]
    crops: [[1, 0], [2, 1]]
    quant: {scale: 0.5, zero_point: 9}
    matrix: {dtype: [int8, uint8], layout: [NCHW, NHWC]}
  - name: quantised-rank-3
    shape: {N: 6, C: 3, W: 4}
    block_shape: [3]
    crops: [[1, 4]]
    quant: {scale: 0.5, zero_point: 9}
    matrix: {dtype: [int8, uint8], layout: [NCHW, NHWC]}
  - name: quantised-rank-5
    shape: {N: 6, C: 2, D: 2, H: 3, W: 4}
    block_shape: [2, 1, 3]
    crops: [[1, 0], [0, 1], [2, 2]]
    quant: {scale: 0.5, zero_point: 9}
    matrix: {dtype: [int8, uint8], layout: [NCHW, NHWC]}

  # Vector and tiled kernels: channels and cells that fill whole vectors, then ones that leave a
  # tail.
  - name: aligned-plain
    shape: {N: 4, C: 32, H: 2, W: 16}
    block_shape: [2, 2]
    matrix: {dtype: *tuned, layout: [NCHW, NHWC]}
  - name: aligned-crops
    shape: {N: 8, C: 16, H: 3, W: 32}
    block_shape: [2, 2]
    crops: [[1, 1], [2, 2]]
    matrix: {dtype: *tuned, layout: [NCHW, NHWC]}
  - name: aligned-image
    shape: {N: 16, C: 8, H: 2, W: 17}
    block_shape: [4, 4]
    crops: [[0, 0], [1, 3]]
    matrix: {dtype: *tuned, layout: [NCHW, NHWC]}
  - name: aligned-block-3x3
    shape: {N: 9, C: 16, H: 2, W: 16}
    block_shape: [3, 3]
    crops: [[2, 0], [0, 0]]
    matrix: {dtype: [int8, float32], layout: [NCHW, NHWC]}
  - name: tails-plain
    shape: {N: 4, C: 17, H: 2, W: 35}
    block_shape: [2, 2]
    matrix: {dtype: *tuned, layout: [NCHW, NHWC]}
  - name: tails-crops
    shape: {N: 12, C: 9, H: 2, W: 17}
    block_shape: [2, 3]
    crops: [[0, 1], [2, 0]]
    matrix: {dtype: *tuned, layout: [NCHW, NHWC]}
  - name: grey
    shape: {N: 8, C: 1, H: 3, W: 37}
    block_shape: [2, 2]
    crops: [[1, 0], [1, 2]]
    matrix: {dtype: *tuned, layout: [NCHW, NHWC]}
  - name: aligned-wide-dtypes
    shape: {N: 4, C: 8, H: 4, W: 8}
    block_shape: [2, 2]
    crops: [[1, 0], [0, 0]]
    matrix: {dtype: [bfloat16, int32, float64], layout: [NCHW, NHWC]}
  - name: channels-64
    shape: {N: 12, C: 64, H: 3, W: 2}
    block_shape: [2, 3]
    crops: [[1, 0], [0, 2]]
    matrix: *layouts
  - name: channels-65
    shape: {N: 6, C: 65, H: 2, W: 3}
    block_shape: [2, 3]
    crops: [[1, 0], [0, 2]]
    matrix: *layouts
  - name: channels-256
    shape: {N: 6, C: 256, H: 2, W: 3}
    block_shape: [2, 3]
    crops: [[1, 0], [0, 2]]
    matrix: *layouts
  - {name: width-256, shape: {N: 4, C: 2, H: 3, W: 256}, block_shape: [2, 2], matrix: *layouts}
  - name: width-64
    shape: {N: 4, C: 3, H: 2, W: 64}
    block_shape: [2, 2]
    crops: [[0, 1], [0, 0]]
    matrix: *layouts
  - name: width-65
    shape: {N: 8, C: 2, H: 3, W: 65}
    block_shape: [2, 2]
    crops: [[0, 0], [1, 0]]
    matrix: *layouts
  - name: width-127
    shape: {N: 6, C: 2, H: 2, W: 127}
    block_shape: [2, 3]
    crops: [[1, 0], [0, 2]]
    matrix: *layouts
  - {name: tiles-whole, shape: {N: 4, C: 4, H: 32, W: 32}, block_shape: [2, 2], matrix: *layouts}
  - name: tiles-partial
    shape: {N: 6, C: 3, H: 67, W: 35}
    block_shape: [2, 3]
    crops: [[1, 0], [0, 2]]
    matrix: *layouts

  # The other remainders that a vector loop can leave, in the channels and in a row.
  - name: remainders-31-12
    shape: {N: 4, C: 31, H: 2, W: 12}
    block_shape: [2, 2]
    matrix: *layouts
  - name: remainders-12-14
    shape: {N: 4, C: 12, H: 2, W: 14}
    block_shape: [2, 2]
    crops: [[1, 0], [0, 1]]
    matrix: *layouts
  - name: remainders-14-21
    shape: {N: 4, C: 14, H: 2, W: 21}
    block_shape: [2, 2]
    matrix: *layouts
  - name: remainders-21-10
    shape: {N: 4, C: 21, H: 2, W: 10}
    block_shape: [2, 2]
    crops: [[1, 0], [0, 1]]
    matrix: *layouts
  - name: remainders-10-31
    shape: {N: 4, C: 10, H: 2, W: 31}
    block_shape: [2, 2]
    matrix: *layouts

  # One blocked axis, as in a dilated 1-D convolution.
  - {name: rank-3, shape: {N: 4, C: 3, W: 5}, block_shape: [2], matrix: *layouts}
  - name: rank-3-dtypes
    shape: {N: 6, C: 4, W: 5}
    block_shape: [3]
    crops: [[2, 0]]
    matrix: {dtype: *tuned, layout: [NCHW, NHWC]}
  - name: rank-3-after
    shape: {N: 12, C: 2, W: 5}
    block_shape: [4]
    crops: [[0, 3]]
    matrix: *layouts
  - name: rank-3-past-a-block
    shape: {N: 4, C: 3, W: 7}
    block_shape: [2]
    crops: [[5, 3]]
    matrix: *layouts
  - name: rank-3-block-1
    shape: {N: 2, C: 3, W: 7}
    block_shape: [1]
    crops: [[1, 2]]
    matrix: *layouts
  - name: rank-3-block-17
    shape: {N: 17, C: 16, W: 3}
    block_shape: [17]
    crops: [[3, 9]]
    matrix: *layouts
  - name: rank-3-empty
    shape: {N: 0, C: 3, W: 4}
    block_shape: [2]
    crops: [[1, 0]]
    matrix: *layouts
  - name: rank-3-to-nothing
    shape: {N: 4, C: 3, W: 2}
    block_shape: [2]
    crops: [[1, 3]]
    matrix: *layouts

  # Three blocked axes, with each one's margins alone and then all together.
  - {name: rank-5, shape: {N: 16, C: 3, D: 2, H: 4, W: 3}, block_shape: [2, 2, 2], matrix: *layouts}
  - name: rank-5-depth
    shape: {N: 12, C: 2, D: 2, H: 3, W: 4}
    block_shape: [3, 2, 2]
    crops: [[2, 0], [0, 0], [0, 0]]
    matrix: *layouts
  - name: rank-5-height
    shape: {N: 12, C: 2, D: 2, H: 3, W: 4}
    block_shape: [2, 3, 2]
    crops: [[0, 0], [1, 3], [0, 0]]
    matrix: *layouts
  - name: rank-5-width
    shape: {N: 6, C: 2, D: 2, H: 3, W: 4}
    block_shape: [1, 2, 3]
    crops: [[0, 0], [0, 0], [4, 1]]
    matrix: *layouts
  - name: rank-5-dtypes
    shape: {N: 48, C: 2, D: 2, H: 3, W: 4}
    block_shape: [2, 3, 4]
    crops: [[1, 0], [0, 2], [3, 2]]
    matrix: {dtype: *tuned, layout: [NCHW, NHWC]}
  - name: rank-5-complex
    shape: {N: 8, C: 2, D: 2, H: 3, W: 1}
    block_shape: [2, 1, 2]
    crops: [[1, 0], [0, 1], [0, 0]]
    dtype: complex64
  - name: rank-5-middle-block-1
    shape: {N: 12, C: 2, D: 3, H: 4, W: 2}
    block_shape: [2, 1, 3]
    matrix: *layouts
  - name: rank-5-within-one-block
    shape: {N: 48, C: 2, D: 1, H: 2, W: 1}
    block_shape: [3, 2, 4]
    crops: [[1, 1], [0, 0], [0, 2]]
    matrix: *layouts
  - name: rank-5-empty
    shape: {N: 8, C: 3, D: 2, H: 0, W: 1}
    block_shape: [2, 1, 2]
    matrix: *layouts

  # One to four blocked axes with none to three trailing ones, in both layouts. Some kernels assume
  # exactly one trailing axis, or none after the channels.
  - name: last-1-blocked-0-trailing
    shape: [6, 2]
    block_shape: [3]
    crops: [[2, 0]]
    matrix: {dtype: [int8, float32]}
  - name: first-1-blocked-1-trailing
    shape: [6, 2, 2, 3]
    block_shape: [3]
    crops: [[2, 0]]
    layout: NCHW
  - name: last-1-blocked-2-trailing
    shape: [6, 2, 3, 2]
    block_shape: [3]
    crops: [[2, 0]]
    matrix: {dtype: [int8, float32]}
  - name: first-1-blocked-2-trailing
    shape: [6, 2, 2, 3, 2]
    block_shape: [3]
    crops: [[2, 0]]
    layout: NCHW
  - name: last-1-blocked-3-trailing
    shape: [6, 2, 3, 2, 4]
    block_shape: [3]
    crops: [[2, 0]]
    matrix: {dtype: [int8, float32]}
  - name: first-1-blocked-3-trailing
    shape: [6, 2, 2, 3, 2, 4]
    block_shape: [3]
    crops: [[2, 0]]
    layout: NCHW
  - name: last-2-blocked-0-trailing
    shape: [12, 2, 3]
    block_shape: [3, 2]
    crops: [[2, 0], [0, 1]]
    matrix: {dtype: [int8, float32]}
  - name: first-2-blocked-1-trailing
    shape: [12, 2, 2, 3, 3]
    block_shape: [3, 2]
    crops: [[2, 0], [0, 1]]
    layout: NCHW
  - name: last-2-blocked-2-trailing
    shape: [12, 2, 3, 3, 2]
    block_shape: [3, 2]
    crops: [[2, 0], [0, 1]]
    matrix: {dtype: [int8, float32]}
  - name: first-2-blocked-2-trailing
    shape: [12, 2, 2, 3, 3, 2]
    block_shape: [3, 2]
    crops: [[2, 0], [0, 1]]
    layout: NCHW
  - name: last-2-blocked-3-trailing
    shape: [12, 2, 3, 3, 2, 4]
    block_shape: [3, 2]
    crops: [[2, 0], [0, 1]]
    matrix: {dtype: [int8, float32]}
  - name: first-2-blocked-3-trailing
    shape: [12, 2, 2, 3, 3, 2, 4]
    block_shape: [3, 2]
    crops: [[2, 0], [0, 1]]
    layout: NCHW
  - name: last-3-blocked-0-trailing
    shape: [24, 2, 3, 3]
    block_shape: [3, 2, 2]
    crops: [[2, 0], [0, 1], [1, 2]]
  - name: first-3-blocked-1-trailing
    shape: [24, 2, 2, 3, 3, 3]
    block_shape: [3, 2, 2]
    crops: [[2, 0], [0, 1], [1, 2]]
    layout: NCHW
  - name: last-3-blocked-2-trailing
    shape: [24, 2, 3, 3, 3, 2]
    block_shape: [3, 2, 2]
    crops: [[2, 0], [0, 1], [1, 2]]
  - name: first-3-blocked-2-trailing
    shape: [24, 2, 2, 3, 3, 3, 2]
    block_shape: [3, 2, 2]
    crops: [[2, 0], [0, 1], [1, 2]]
    layout: NCHW
  - name: last-3-blocked-3-trailing
    shape: [24, 2, 3, 3, 3, 2, 4]
    block_shape: [3, 2, 2]
    crops: [[2, 0], [0, 1], [1, 2]]
  - name: last-4-blocked-0-trailing
    shape: [48, 2, 3, 3, 2]
    block_shape: [3, 2, 2, 2]
    crops: [[2, 0], [0, 1], [1, 2], [1, 0]]
  - name: first-4-blocked-0-trailing
    shape: [48, 2, 2, 3, 3, 2]
    block_shape: [3, 2, 2, 2]
    crops: [[2, 0], [0, 1], [1, 2], [1, 0]]
    layout: NCHW
  - name: last-4-blocked-1-trailing
    shape: [48, 2, 3, 3, 2, 3]
    block_shape: [3, 2, 2, 2]
    crops: [[2, 0], [0, 1], [1, 2], [1, 0]]
  - name: first-4-blocked-1-trailing
    shape: [48, 2, 2, 3, 3, 2, 3]
    block_shape: [3, 2, 2, 2]
    crops: [[2, 0], [0, 1], [1, 2], [1, 0]]
    layout: NCHW
  - name: last-4-blocked-2-trailing
    shape: [48, 2, 3, 3, 2, 3, 2]
    block_shape: [3, 2, 2, 2]
    crops: [[2, 0], [0, 1], [1, 2], [1, 0]]
  - {name: last-1-blocked-4-trailing, shape: [6, 2, 2, 3, 1, 2], block_shape: [3], crops: [[1, 1]]}
  - {name: plain-2-trailing, shape: [8, 3, 2, 4, 3], block_shape: [2, 2]}
  - {name: plain-0-trailing, shape: [12, 4, 5], block_shape: [2, 3]}
  - {name: unit-trailing, shape: [4, 3, 1, 1], block_shape: [2], crops: [[1, 0]]}
  - {name: empty-trailing, shape: [4, 3, 2, 0], block_shape: [2], crops: [[1, 0]]}
  - name: five-blocked
    shape: [24, 2, 3, 1, 2, 2, 2]
    block_shape: [2, 1, 2, 3, 2]
    crops: [[1, 0], [0, 1], [0, 0], [1, 1], [0, 1]]
  - name: quantised-2-trailing
    shape: [4, 3, 2, 2, 3]
    block_shape: [2, 2]
    crops: [[1, 0], [0, 1]]
    dtype: int8
    quant: {scale: 0.5, zero_point: -3}
  - name: quantised-0-trailing
    shape: [4, 3, 2]
    block_shape: [2, 2]
    crops: [[1, 0], [0, 1]]
    dtype: uint8
    quant: {scale: 0.5, zero_point: 200}

  # Each axis alone, the block and the total, past what 8, 11, 15, 16 and 24 bits can count.
  - name: batch-2053
    shape: {N: 8212, C: 2, H: 2, W: 2}
    block_shape: [2, 2]
    crops: [[1, 0], [0, 1]]
    matrix: *layouts
  - name: channels-2053
    shape: {N: 6, C: 2053, H: 2, W: 2}
    block_shape: [2, 3]
    crops: [[1, 0], [0, 2]]
    matrix: *layouts
  - name: height-2053
    shape: {N: 6, C: 2, H: 2053, W: 2}
    block_shape: [2, 3]
    crops: [[1, 0], [0, 2]]
    matrix: *layouts
  - name: width-2053
    shape: {N: 6, C: 2, H: 2, W: 2053}
    block_shape: [2, 3]
    crops: [[1, 0], [0, 2]]
    matrix: *layouts
  - name: block-2x259
    shape: {N: 518, C: 2, H: 1, W: 2}
    block_shape: [2, 259]
    crops: [[1, 0], [0, 2]]
    matrix: *layouts
  - name: total-2p15
    shape: {N: 12, C: 5, H: 23, W: 31}
    block_shape: [3, 2]
    crops: [[1, 1], [0, 1]]
    matrix: *layouts
  - name: total-2p16
    shape: {N: 12, C: 5, H: 37, W: 41}
    block_shape: [2, 2]
    crops: [[1, 2], [3, 0]]
    matrix: {dtype: [int8, float16, float32], layout: [NCHW, NHWC]}
  - name: total-2p16-plain
    shape: {N: 12, C: 4, H: 37, W: 41}
    block_shape: [2, 3]
    matrix: *layouts
  - name: total-2p16-quantised
    shape: {N: 4, C: 16, H: 37, W: 41}
    block_shape: [2, 2]
    crops: [[1, 0], [0, 1]]
    dtype: uint8
    quant: {scale: 0.5, zero_point: 131}
    matrix: *layouts
  - name: total-2p16-rank-5
    shape: {N: 16, C: 4, D: 11, H: 13, W: 10}
    block_shape: [2, 2, 2]
    crops: [[1, 0], [0, 1], [0, 0]]
    matrix: *layouts
  - name: total-2p18-float16
    shape: {N: 32, C: 7, H: 35, W: 41}
    block_shape: [4, 4]
    crops: [[0, 3], [1, 0]]
    dtype: float16
    matrix: *layouts
  - name: total-2p16-int64
    shape: {N: 18, C: 4, H: 29, W: 37}
    block_shape: [3, 3]
    dtype: int64
    matrix: *layouts
  - name: total-2p20
    shape: {N: 27, C: 5, H: 84, W: 97}
    block_shape: [3, 3]
    crops: [[2, 1], [0, 4]]
    matrix: *layouts
  - {name: batch-65539, shape: {N: 131078, C: 1, H: 1, W: 2}, block_shape: [1, 2], matrix: *layouts}
  - name: channels-65539
    shape: {N: 2, C: 65539, H: 2, W: 1}
    block_shape: [2, 1]
    crops: [[1, 0], [0, 0]]
    matrix: *layouts
  - name: height-65539
    shape: {N: 4, C: 1, H: 65539, W: 1}
    block_shape: [2, 2]
    crops: [[1, 0], [0, 0]]
    matrix: *layouts
  - name: width-65539
    shape: {N: 4, C: 1, H: 1, W: 65539}
    block_shape: [2, 2]
    crops: [[0, 0], [0, 1]]
    matrix: *layouts
  - name: margin-65539
    shape: {N: 2, C: 1, H: 2, W: 32773}
    block_shape: [1, 2]
    crops: [[0, 0], [65539, 0]]
    matrix: *layouts
  - name: total-2p24
    shape: {N: 8, C: 131, H: 128, W: 129}
    block_shape: [2, 2]
    crops: [[1, 0], [0, 1]]
    dtype: int8

  # A fast path may need several conditions at once. The sections above vary few things at a time;
  # these cases bring together the dtypes, ranks, parameters and sizes that do not meet there.
  - name: mixed-01
    shape: [0, 259]
    block_shape: [4]
    layout: NHWC
    crops: [[9, 6]]
    dtype: int8
    quant: {scale: 0.5, zero_point: -3}
  - {name: mixed-02, shape: [9, 67], block_shape: [1], layout: NHWC, crops: [[0, 3]], dtype: int32}
  - name: mixed-03
    shape: [5, 259]
    block_shape: [5]
    layout: NHWC
    crops: [[1, 0]]
    dtype: int8
    quant: {scale: 0.5, zero_point: -3}
  - name: mixed-04
    shape: [10, 259]
    block_shape: [2]
    layout: NHWC
    crops: [[0, 3]]
    dtype: float16
  - {name: mixed-05, shape: [45, 64], block_shape: [5], layout: NHWC, dtype: int64}
  - {name: mixed-06, shape: [27, 131], block_shape: [3], layout: NHWC, crops: [[5, 0]], dtype: bool}
  - name: mixed-07
    shape: [81, 64]
    block_shape: [9]
    layout: NHWC
    crops: [[1, 1]]
    dtype: int8
    quant: {scale: 0.5, zero_point: -3}
  - name: mixed-08
    shape: [36, 259]
    block_shape: [4]
    layout: NHWC
    crops: [[9, 6]]
    dtype: uint8
    quant: {scale: 0.5, zero_point: 131}
  - name: mixed-09
    shape: [0, 1, 64]
    block_shape: [5, 4]
    layout: NHWC
    crops: [[0, 1], [9, 6]]
    dtype: uint8
    quant: {scale: 0.5, zero_point: 131}
  - name: mixed-10
    shape: [8, 259, 2]
    block_shape: [8]
    layout: NCHW
    crops: [[9, 6]]
    dtype: bfloat16
  - name: mixed-11
    shape: [27, 4, 64]
    block_shape: [1, 3]
    layout: NHWC
    crops: [[0, 3], [0, 0]]
    dtype: float64
  - name: mixed-12
    shape: [5, 7, 131]
    block_shape: [1, 5]
    layout: NHWC
    crops: [[2, 2], [0, 0]]
    dtype: float16
  - name: mixed-13
    shape: [72, 32, 1]
    block_shape: [1, 8]
    layout: NHWC
    crops: [[2, 2], [0, 0]]
    dtype: int32
  - name: mixed-14
    shape: [9, 4, 259]
    block_shape: [1, 9]
    layout: NHWC
    crops: [[0, 3], [0, 0]]
    dtype: bfloat16
  - name: mixed-15
    shape: [72, 1, 64]
    block_shape: [4, 2]
    layout: NHWC
    crops: [[0, 1], [3, 4]]
    dtype: int16
    quant: {scale: 0.5, zero_point: 300}
  - name: mixed-16
    shape: [15, 1, 259]
    block_shape: [1, 3]
    layout: NHWC
    crops: [[0, 0], [2, 2]]
    dtype: int8
    quant: {scale: 0.5, zero_point: -3}
  - name: mixed-17
    shape: [45, 3, 32]
    block_shape: [5]
    layout: NCHW
    crops: [[9, 6]]
    dtype: int32
  - {name: mixed-18, shape: [16, 1, 259], block_shape: [1, 8], layout: NHWC, dtype: float64}
  - name: mixed-19
    shape: [72, 1, 64]
    block_shape: [8]
    layout: NCHW
    crops: [[1, 0]]
    dtype: int8
    quant: {scale: 0.5, zero_point: -3}
  - name: mixed-20
    shape: [9, 4, 131]
    block_shape: [9]
    layout: NCHW
    crops: [[0, 3]]
    dtype: uint8
    quant: {scale: 0.5, zero_point: 131}
  - name: mixed-21
    shape: [2, 16, 259]
    block_shape: [2]
    layout: NHWC
    crops: [[5, 0]]
    dtype: complex64
  - name: mixed-22
    shape: [81, 32, 3]
    block_shape: [9]
    layout: NHWC
    crops: [[1, 0]]
    dtype: float16
  - name: mixed-23
    shape: [2, 65, 64]
    block_shape: [2, 1]
    layout: NHWC
    crops: [[5, 0], [0, 0]]
    dtype: uint8
    quant: {scale: 0.5, zero_point: 131}
  - name: mixed-24
    shape: [1, 131, 67]
    block_shape: [1]
    layout: NCHW
    crops: [[0, 3]]
    dtype: int64
  - name: mixed-25
    shape: [9, 4, 259]
    block_shape: [1]
    layout: NCHW
    crops: [[1, 0]]
    dtype: int64
  - {name: mixed-26, shape: [5, 32, 65], block_shape: [5], layout: NCHW, dtype: float64}
  - {name: mixed-27, shape: [9, 35, 35], block_shape: [1, 1], layout: NHWC, dtype: float16}
  - name: mixed-28
    shape: [6, 64, 33]
    block_shape: [3]
    layout: NCHW
    dtype: int16
    quant: {scale: 0.5, zero_point: 300}
  - name: mixed-29
    shape: [4, 64, 259]
    block_shape: [4]
    layout: NCHW
    crops: [[1, 1]]
    dtype: bfloat16
  - name: mixed-30
    shape: [64, 17, 64]
    block_shape: [8, 8]
    layout: NHWC
    dtype: int16
    quant: {scale: 0.5, zero_point: 300}
  - name: mixed-31
    shape: [5, 3, 5, 67]
    block_shape: [5, 1, 1]
    layout: NHWC
    crops: [[0, 3], [2, 2], [2, 1]]
    dtype: int8
    quant: {scale: 0.5, zero_point: -3}
  - name: mixed-32
    shape: [8, 3, 4, 64]
    block_shape: [1, 8]
    layout: NCHW
    crops: [[0, 3], [0, 0]]
    dtype: uint8
    quant: {scale: 0.5, zero_point: 131}
  - name: mixed-33
    shape: [45, 64, 1, 2]
    block_shape: [5]
    layout: NCHW
    crops: [[0, 3]]
    dtype: float16
  - name: mixed-34
    shape: [45, 65, 1, 2]
    block_shape: [9]
    layout: NCHW
    crops: [[2, 2]]
    dtype: int16
    quant: {scale: 0.5, zero_point: 300}
  - name: mixed-35
    shape: [9, 16, 32, 1]
    block_shape: [1, 9]
    layout: NCHW
    crops: [[2, 2], [0, 0]]
    dtype: int64
  - name: mixed-36
    shape: [36, 1, 64, 2]
    block_shape: [4]
    layout: NCHW
    crops: [[9, 6]]
    dtype: bool
  - name: mixed-37
    shape: [45, 67, 2, 1]
    block_shape: [5]
    layout: NHWC
    crops: [[2, 2]]
    dtype: complex64
  - name: mixed-38
    shape: [4, 3, 259, 2]
    block_shape: [4]
    layout: NCHW
    dtype: int8
    quant: {scale: 0.5, zero_point: -3}
  - name: mixed-39
    shape: [2, 65, 65, 1]
    block_shape: [1, 2]
    layout: NHWC
    crops: [[0, 0], [0, 3]]
    dtype: int16
    quant: {scale: 0.5, zero_point: 300}
  - name: mixed-40
    shape: [9, 131, 2, 4]
    block_shape: [1]
    layout: NHWC
    crops: [[0, 3]]
    dtype: bfloat16
  - name: mixed-41
    shape: [3, 32, 2, 65]
    block_shape: [3]
    layout: NHWC
    dtype: uint8
    quant: {scale: 0.5, zero_point: 131}
  - name: mixed-42
    shape: [1, 259, 2, 32]
    block_shape: [1]
    layout: NHWC
    crops: [[2, 2]]
    dtype: int32
  - name: mixed-43
    shape: [8, 64, 17, 2]
    block_shape: [8]
    layout: NCHW
    crops: [[0, 1]]
    dtype: complex64
  - {name: mixed-44, shape: [5, 1, 65, 64], block_shape: [1, 5], layout: NCHW, dtype: float16}
  - name: mixed-45
    shape: [8, 131, 32, 2]
    block_shape: [4]
    layout: NCHW
    crops: [[1, 1]]
    dtype: float64
  - name: mixed-46
    shape: [7, 259, 19, 2]
    block_shape: [7]
    layout: NCHW
    crops: [[0, 1]]
    dtype: int32
  - name: mixed-47
    shape: [9, 3, 64, 2, 1]
    block_shape: [1, 9]
    layout: NHWC
    crops: [[1, 1], [0, 0]]
    dtype: float64
  - name: mixed-48
    shape: [1, 2, 3, 1, 259]
    block_shape: [1, 1, 1, 1]
    layout: NHWC
    dtype: int16
    quant: {scale: 0.5, zero_point: 300}
  - name: mixed-49
    shape: [9, 2, 3, 33, 3]
    block_shape: [1, 1, 1, 1]
    layout: NHWC
    crops: [[0, 0], [0, 0], [2, 2], [1, 1]]
    dtype: int8
    quant: {scale: 0.5, zero_point: -3}
  - name: mixed-50
    shape: [4, 131, 2, 2, 2]
    block_shape: [4, 1]
    layout: NCHW
    crops: [[5, 0], [0, 0]]
    dtype: int32
  - name: mixed-51
    shape: [3, 32, 2, 16, 2]
    block_shape: [1, 3]
    layout: NCHW
    crops: [[0, 1], [9, 6]]
    dtype: bool
  - name: mixed-52
    shape: [72, 1, 1, 32, 2]
    block_shape: [2, 4]
    layout: NCHW
    crops: [[0, 1], [0, 0]]
    dtype: bfloat16
  - name: mixed-53
    shape: [5, 4, 1, 131, 2]
    block_shape: [5, 1]
    layout: NCHW
    crops: [[0, 0], [2, 2]]
    dtype: int16
    quant: {scale: 0.5, zero_point: 300}
  - name: mixed-54
    shape: [10, 4, 4, 2, 33]
    block_shape: [1, 2]
    layout: NHWC
    crops: [[0, 0], [0, 3]]
    dtype: int8
    quant: {scale: 0.5, zero_point: -3}
  - name: mixed-55
    shape: [20, 131, 2, 2, 1]
    block_shape: [1, 4]
    layout: NHWC
    crops: [[2, 2], [0, 0]]
    dtype: int64
  - name: mixed-56
    shape: [18, 1, 3, 19, 3, 2]
    block_shape: [1, 1, 2]
    layout: NCHW
    crops: [[0, 0], [0, 0], [5, 0]]
    dtype: uint8
    quant: {scale: 0.5, zero_point: 131}
  - name: mixed-57
    shape: [8, 1, 3, 3, 65, 2]
    block_shape: [2, 4, 1]
    layout: NCHW
    crops: [[5, 0], [1, 0], [0, 0]]
    dtype: int16
    quant: {scale: 0.5, zero_point: 300}
  - name: mixed-58
    shape: [12, 3, 1, 16, 2, 4]
    block_shape: [3, 1, 4]
    layout: NHWC
    crops: [[5, 0], [0, 0], [0, 0]]
    dtype: float16
  - name: mixed-59
    shape: [1, 35, 2, 3, 35, 1]
    block_shape: [1, 1, 1, 1]
    layout: NCHW
    crops: [[0, 0], [0, 1], [0, 3], [0, 0]]
    dtype: float64
  - name: mixed-60
    shape: [5, 64, 3, 2, 2, 2]
    block_shape: [1, 1, 5]
    layout: NCHW
    dtype: uint8
    quant: {scale: 0.5, zero_point: 131}

  # Every size is the same, so the shape cannot tell a kernel which axis is which.
  - name: all-sizes-equal
    shape: [4, 4, 4, 4]
    block_shape: [2, 2]
    matrix: {layout: [NCHW, NHWC]}

  # Grey and RGB images have kernels of their own. Rows of 37 cells leave a tail after any vector
  # loop.
  - name: grey-rows
    shape: {N: 4, C: 1, H: 2, W: 37}
    block_shape: [2, 2]
    matrix: {dtype: [uint8, float32]}
  - name: rgb-rows
    shape: {N: 4, C: 3, H: 2, W: 37}
    block_shape: [2, 2]
    matrix: {dtype: [uint8, float32]}

  # An outer axis with a block of 1 may be folded into the batch or the channels, but not if it has
  # a margin at either end.
  - name: unfoldable-first-before
    shape: {N: 12, C: 2, D: 3, H: 2, W: 4}
    block_shape: [1, 2, 3]
    crops: [[1, 0], [0, 0], [0, 0]]
    matrix: {layout: [NCHW, NHWC]}
  - name: unfoldable-first-after
    shape: {N: 12, C: 2, D: 3, H: 2, W: 4}
    block_shape: [1, 2, 3]
    crops: [[0, 1], [0, 0], [0, 0]]
    matrix: {layout: [NCHW, NHWC]}
  - name: unfoldable-last-before
    shape: {N: 12, C: 2, D: 3, H: 2, W: 4}
    block_shape: [2, 3, 1]
    crops: [[0, 0], [0, 0], [1, 0]]
    matrix: {layout: [NCHW, NHWC]}
  - name: unfoldable-last-after
    shape: {N: 12, C: 2, D: 3, H: 2, W: 4}
    block_shape: [2, 3, 1]
    crops: [[0, 0], [0, 0], [0, 1]]
    matrix: {layout: [NCHW, NHWC]}

  # Division by a rounded reciprocal first goes wrong at 41 in float32, and at 49 in float64.
  - name: reciprocal-blocks
    shape: {N: 2009, C: 2, H: 2, W: 2}
    block_shape: [49, 41]
    matrix: {layout: [NCHW, NHWC]}
  - {name: reciprocal-sizes, shape: {N: 6, C: 2, H: 49, W: 41}, block_shape: [2, 3]}

  # Enough work for threads, in an odd count that no even split covers.
  - name: odd-share
    shape: {N: 15, C: 3, H: 101, W: 61}
    block_shape: [3, 5]
    matrix: {layout: [NCHW, NHWC]}

  # An empty batch at the ranks that take another path than rank 4.
  - {name: empty-batch-rank-3, shape: {N: 0, C: 3, W: 5}, block_shape: [2]}
  - {name: empty-batch-rank-5, shape: {N: 0, C: 3, D: 1, H: 2, W: 3}, block_shape: [2, 3, 2]}

  # Powers of two throughout, with rows of a whole 4 KiB page, as in aligned kernels.
  - {name: page-rows, shape: [4, 16, 16, 1024], block_shape: [2, 2], layout: NCHW}

  # A tensor of one element may be handled as a scalar.
  - {name: lone-element, shape: [1, 1, 1, 1], block_shape: [1, 1], layout: NCHW}

  # An odd count of elements, so that hard values reach the scalar tail of a flat loop.
  - {name: odd-count, shape: [9, 3, 1, 1], block_shape: [3, 3], layout: NCHW, dtype: int64}

  # Large tensors in the forms that the other large cases leave out.
  - name: many-complex
    shape: [4, 12, 34, 22]
    block_shape: [2, 2]
    layout: NCHW
    dtype: complex64
  - {name: many-per-plane, shape: [4, 1, 257, 259], block_shape: [2, 2], layout: NCHW, dtype: uint8}
