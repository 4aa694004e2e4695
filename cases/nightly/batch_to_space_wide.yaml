# batch_to_space: full cross products of what the default suite only samples.
op: batch_to_space
cases:
  # Every pair of crops up to two blocks on one axis, against a lopsided pair on the other.
  - name: height-block-2-remainder-0
    shape: {N: 8, C: 3, H: 5, W: 3}
    block_shape: [2, 2]
    matrix:
      layout: [NCHW, NHWC]
      crops:
        - [[0, 0], [1, 0]]
        - [[0, 2], [1, 0]]
        - [[0, 4], [1, 0]]
        - [[1, 1], [1, 0]]
        - [[1, 3], [1, 0]]
        - [[2, 0], [1, 0]]
        - [[2, 2], [1, 0]]
        - [[2, 4], [1, 0]]
        - [[3, 1], [1, 0]]
        - [[3, 3], [1, 0]]
        - [[4, 0], [1, 0]]
        - [[4, 2], [1, 0]]
        - [[4, 4], [1, 0]]
  - name: height-block-2-remainder-1
    shape: {N: 8, C: 3, H: 5, W: 3}
    block_shape: [2, 2]
    matrix:
      layout: [NCHW, NHWC]
      crops:
        - [[0, 1], [1, 0]]
        - [[0, 3], [1, 0]]
        - [[1, 0], [1, 0]]
        - [[1, 2], [1, 0]]
        - [[1, 4], [1, 0]]
        - [[2, 1], [1, 0]]
        - [[2, 3], [1, 0]]
        - [[3, 0], [1, 0]]
        - [[3, 2], [1, 0]]
        - [[3, 4], [1, 0]]
        - [[4, 1], [1, 0]]
        - [[4, 3], [1, 0]]
  - name: width-block-2-remainder-0
    shape: {N: 8, C: 3, H: 3, W: 5}
    block_shape: [2, 2]
    matrix:
      layout: [NCHW, NHWC]
      crops:
        - [[1, 0], [0, 0]]
        - [[1, 0], [0, 2]]
        - [[1, 0], [0, 4]]
        - [[1, 0], [1, 1]]
        - [[1, 0], [1, 3]]
        - [[1, 0], [2, 0]]
        - [[1, 0], [2, 2]]
        - [[1, 0], [2, 4]]
        - [[1, 0], [3, 1]]
        - [[1, 0], [3, 3]]
        - [[1, 0], [4, 0]]
        - [[1, 0], [4, 2]]
        - [[1, 0], [4, 4]]
  - name: width-block-2-remainder-1
    shape: {N: 8, C: 3, H: 3, W: 5}
    block_shape: [2, 2]
    matrix:
      layout: [NCHW, NHWC]
      crops:
        - [[1, 0], [0, 1]]
        - [[1, 0], [0, 3]]
        - [[1, 0], [1, 0]]
        - [[1, 0], [1, 2]]
        - [[1, 0], [1, 4]]
        - [[1, 0], [2, 1]]
        - [[1, 0], [2, 3]]
        - [[1, 0], [3, 0]]
        - [[1, 0], [3, 2]]
        - [[1, 0], [3, 4]]
        - [[1, 0], [4, 1]]
        - [[1, 0], [4, 3]]
  - name: height-block-3-remainder-0
    shape: {N: 12, C: 3, H: 5, W: 3}
    block_shape: [3, 2]
    matrix:
      layout: [NCHW, NHWC]
      crops:
        - [[0, 0], [1, 0]]
        - [[0, 3], [1, 0]]
        - [[0, 6], [1, 0]]
        - [[1, 2], [1, 0]]
        - [[1, 5], [1, 0]]
        - [[2, 1], [1, 0]]
        - [[2, 4], [1, 0]]
        - [[3, 0], [1, 0]]
        - [[3, 3], [1, 0]]
        - [[3, 6], [1, 0]]
        - [[4, 2], [1, 0]]
        - [[4, 5], [1, 0]]
        - [[5, 1], [1, 0]]
        - [[5, 4], [1, 0]]
        - [[6, 0], [1, 0]]
        - [[6, 3], [1, 0]]
        - [[6, 6], [1, 0]]
  - name: height-block-3-remainder-1
    shape: {N: 12, C: 3, H: 5, W: 3}
    block_shape: [3, 2]
    matrix:
      layout: [NCHW, NHWC]
      crops:
        - [[0, 1], [1, 0]]
        - [[0, 4], [1, 0]]
        - [[1, 0], [1, 0]]
        - [[1, 3], [1, 0]]
        - [[1, 6], [1, 0]]
        - [[2, 2], [1, 0]]
        - [[2, 5], [1, 0]]
        - [[3, 1], [1, 0]]
        - [[3, 4], [1, 0]]
        - [[4, 0], [1, 0]]
        - [[4, 3], [1, 0]]
        - [[4, 6], [1, 0]]
        - [[5, 2], [1, 0]]
        - [[5, 5], [1, 0]]
        - [[6, 1], [1, 0]]
        - [[6, 4], [1, 0]]
  - name: height-block-3-remainder-2
    shape: {N: 12, C: 3, H: 5, W: 3}
    block_shape: [3, 2]
    matrix:
      layout: [NCHW, NHWC]
      crops:
        - [[0, 2], [1, 0]]
        - [[0, 5], [1, 0]]
        - [[1, 1], [1, 0]]
        - [[1, 4], [1, 0]]
        - [[2, 0], [1, 0]]
        - [[2, 3], [1, 0]]
        - [[2, 6], [1, 0]]
        - [[3, 2], [1, 0]]
        - [[3, 5], [1, 0]]
        - [[4, 1], [1, 0]]
        - [[4, 4], [1, 0]]
        - [[5, 0], [1, 0]]
        - [[5, 3], [1, 0]]
        - [[5, 6], [1, 0]]
        - [[6, 2], [1, 0]]
        - [[6, 5], [1, 0]]
  - name: width-block-3-remainder-0
    shape: {N: 12, C: 3, H: 3, W: 5}
    block_shape: [2, 3]
    matrix:
      layout: [NCHW, NHWC]
      crops:
        - [[1, 0], [0, 0]]
        - [[1, 0], [0, 3]]
        - [[1, 0], [0, 6]]
        - [[1, 0], [1, 2]]
        - [[1, 0], [1, 5]]
        - [[1, 0], [2, 1]]
        - [[1, 0], [2, 4]]
        - [[1, 0], [3, 0]]
        - [[1, 0], [3, 3]]
        - [[1, 0], [3, 6]]
        - [[1, 0], [4, 2]]
        - [[1, 0], [4, 5]]
        - [[1, 0], [5, 1]]
        - [[1, 0], [5, 4]]
        - [[1, 0], [6, 0]]
        - [[1, 0], [6, 3]]
        - [[1, 0], [6, 6]]
  - name: width-block-3-remainder-1
    shape: {N: 12, C: 3, H: 3, W: 5}
    block_shape: [2, 3]
    matrix:
      layout: [NCHW, NHWC]
      crops:
        - [[1, 0], [0, 1]]
        - [[1, 0], [0, 4]]
        - [[1, 0], [1, 0]]
        - [[1, 0], [1, 3]]
        - [[1, 0], [1, 6]]
        - [[1, 0], [2, 2]]
        - [[1, 0], [2, 5]]
        - [[1, 0], [3, 1]]
        - [[1, 0], [3, 4]]
        - [[1, 0], [4, 0]]
        - [[1, 0], [4, 3]]
        - [[1, 0], [4, 6]]
        - [[1, 0], [5, 2]]
        - [[1, 0], [5, 5]]
        - [[1, 0], [6, 1]]
        - [[1, 0], [6, 4]]
  - name: width-block-3-remainder-2
    shape: {N: 12, C: 3, H: 3, W: 5}
    block_shape: [2, 3]
    matrix:
      layout: [NCHW, NHWC]
      crops:
        - [[1, 0], [0, 2]]
        - [[1, 0], [0, 5]]
        - [[1, 0], [1, 1]]
        - [[1, 0], [1, 4]]
        - [[1, 0], [2, 0]]
        - [[1, 0], [2, 3]]
        - [[1, 0], [2, 6]]
        - [[1, 0], [3, 2]]
        - [[1, 0], [3, 5]]
        - [[1, 0], [4, 1]]
        - [[1, 0], [4, 4]]
        - [[1, 0], [5, 0]]
        - [[1, 0], [5, 3]]
        - [[1, 0], [5, 6]]
        - [[1, 0], [6, 2]]
        - [[1, 0], [6, 5]]
  - name: height-block-4-remainder-0
    shape: {N: 16, C: 3, H: 5, W: 3}
    block_shape: [4, 2]
    matrix:
      layout: [NCHW, NHWC]
      crops:
        - [[0, 0], [1, 0]]
        - [[0, 4], [1, 0]]
        - [[0, 8], [1, 0]]
        - [[1, 3], [1, 0]]
        - [[1, 7], [1, 0]]
        - [[2, 2], [1, 0]]
        - [[2, 6], [1, 0]]
        - [[3, 1], [1, 0]]
        - [[3, 5], [1, 0]]
        - [[4, 0], [1, 0]]
        - [[4, 4], [1, 0]]
        - [[4, 8], [1, 0]]
        - [[5, 3], [1, 0]]
        - [[5, 7], [1, 0]]
        - [[6, 2], [1, 0]]
        - [[6, 6], [1, 0]]
        - [[7, 1], [1, 0]]
        - [[7, 5], [1, 0]]
        - [[8, 0], [1, 0]]
        - [[8, 4], [1, 0]]
        - [[8, 8], [1, 0]]
  - name: height-block-4-remainder-1
    shape: {N: 16, C: 3, H: 5, W: 3}
    block_shape: [4, 2]
    matrix:
      layout: [NCHW, NHWC]
      crops:
        - [[0, 1], [1, 0]]
        - [[0, 5], [1, 0]]
        - [[1, 0], [1, 0]]
        - [[1, 4], [1, 0]]
        - [[1, 8], [1, 0]]
        - [[2, 3], [1, 0]]
        - [[2, 7], [1, 0]]
        - [[3, 2], [1, 0]]
        - [[3, 6], [1, 0]]
        - [[4, 1], [1, 0]]
        - [[4, 5], [1, 0]]
        - [[5, 0], [1, 0]]
        - [[5, 4], [1, 0]]
        - [[5, 8], [1, 0]]
        - [[6, 3], [1, 0]]
        - [[6, 7], [1, 0]]
        - [[7, 2], [1, 0]]
        - [[7, 6], [1, 0]]
        - [[8, 1], [1, 0]]
        - [[8, 5], [1, 0]]
  - name: height-block-4-remainder-2
    shape: {N: 16, C: 3, H: 5, W: 3}
    block_shape: [4, 2]
    matrix:
      layout: [NCHW, NHWC]
      crops:
        - [[0, 2], [1, 0]]
        - [[0, 6], [1, 0]]
        - [[1, 1], [1, 0]]
        - [[1, 5], [1, 0]]
        - [[2, 0], [1, 0]]
        - [[2, 4], [1, 0]]
        - [[2, 8], [1, 0]]
        - [[3, 3], [1, 0]]
        - [[3, 7], [1, 0]]
        - [[4, 2], [1, 0]]
        - [[4, 6], [1, 0]]
        - [[5, 1], [1, 0]]
        - [[5, 5], [1, 0]]
        - [[6, 0], [1, 0]]
        - [[6, 4], [1, 0]]
        - [[6, 8], [1, 0]]
        - [[7, 3], [1, 0]]
        - [[7, 7], [1, 0]]
        - [[8, 2], [1, 0]]
        - [[8, 6], [1, 0]]
  - name: height-block-4-remainder-3
    shape: {N: 16, C: 3, H: 5, W: 3}
    block_shape: [4, 2]
    matrix:
      layout: [NCHW, NHWC]
      crops:
        - [[0, 3], [1, 0]]
        - [[0, 7], [1, 0]]
        - [[1, 2], [1, 0]]
        - [[1, 6], [1, 0]]
        - [[2, 1], [1, 0]]
        - [[2, 5], [1, 0]]
        - [[3, 0], [1, 0]]
        - [[3, 4], [1, 0]]
        - [[3, 8], [1, 0]]
        - [[4, 3], [1, 0]]
        - [[4, 7], [1, 0]]
        - [[5, 2], [1, 0]]
        - [[5, 6], [1, 0]]
        - [[6, 1], [1, 0]]
        - [[6, 5], [1, 0]]
        - [[7, 0], [1, 0]]
        - [[7, 4], [1, 0]]
        - [[7, 8], [1, 0]]
        - [[8, 3], [1, 0]]
        - [[8, 7], [1, 0]]
  - name: width-block-4-remainder-0
    shape: {N: 16, C: 3, H: 3, W: 5}
    block_shape: [2, 4]
    matrix:
      layout: [NCHW, NHWC]
      crops:
        - [[1, 0], [0, 0]]
        - [[1, 0], [0, 4]]
        - [[1, 0], [0, 8]]
        - [[1, 0], [1, 3]]
        - [[1, 0], [1, 7]]
        - [[1, 0], [2, 2]]
        - [[1, 0], [2, 6]]
        - [[1, 0], [3, 1]]
        - [[1, 0], [3, 5]]
        - [[1, 0], [4, 0]]
        - [[1, 0], [4, 4]]
        - [[1, 0], [4, 8]]
        - [[1, 0], [5, 3]]
        - [[1, 0], [5, 7]]
        - [[1, 0], [6, 2]]
        - [[1, 0], [6, 6]]
        - [[1, 0], [7, 1]]
        - [[1, 0], [7, 5]]
        - [[1, 0], [8, 0]]
        - [[1, 0], [8, 4]]
        - [[1, 0], [8, 8]]
  - name: width-block-4-remainder-1
    shape: {N: 16, C: 3, H: 3, W: 5}
    block_shape: [2, 4]
    matrix:
      layout: [NCHW, NHWC]
      crops:
        - [[1, 0], [0, 1]]
        - [[1, 0], [0, 5]]
        - [[1, 0], [1, 0]]
        - [[1, 0], [1, 4]]
        - [[1, 0], [1, 8]]
        - [[1, 0], [2, 3]]
        - [[1, 0], [2, 7]]
        - [[1, 0], [3, 2]]
        - [[1, 0], [3, 6]]
        - [[1, 0], [4, 1]]
        - [[1, 0], [4, 5]]
        - [[1, 0], [5, 0]]
        - [[1, 0], [5, 4]]
        - [[1, 0], [5, 8]]
        - [[1, 0], [6, 3]]
        - [[1, 0], [6, 7]]
        - [[1, 0], [7, 2]]
        - [[1, 0], [7, 6]]
        - [[1, 0], [8, 1]]
        - [[1, 0], [8, 5]]
  - name: width-block-4-remainder-2
    shape: {N: 16, C: 3, H: 3, W: 5}
    block_shape: [2, 4]
    matrix:
      layout: [NCHW, NHWC]
      crops:
        - [[1, 0], [0, 2]]
        - [[1, 0], [0, 6]]
        - [[1, 0], [1, 1]]
        - [[1, 0], [1, 5]]
        - [[1, 0], [2, 0]]
        - [[1, 0], [2, 4]]
        - [[1, 0], [2, 8]]
        - [[1, 0], [3, 3]]
        - [[1, 0], [3, 7]]
        - [[1, 0], [4, 2]]
        - [[1, 0], [4, 6]]
        - [[1, 0], [5, 1]]
        - [[1, 0], [5, 5]]
        - [[1, 0], [6, 0]]
        - [[1, 0], [6, 4]]
        - [[1, 0], [6, 8]]
        - [[1, 0], [7, 3]]
        - [[1, 0], [7, 7]]
        - [[1, 0], [8, 2]]
        - [[1, 0], [8, 6]]
  - name: width-block-4-remainder-3
    shape: {N: 16, C: 3, H: 3, W: 5}
    block_shape: [2, 4]
    matrix:
      layout: [NCHW, NHWC]
      crops:
        - [[1, 0], [0, 3]]
        - [[1, 0], [0, 7]]
        - [[1, 0], [1, 2]]
        - [[1, 0], [1, 6]]
        - [[1, 0], [2, 1]]
        - [[1, 0], [2, 5]]
        - [[1, 0], [3, 0]]
        - [[1, 0], [3, 4]]
        - [[1, 0], [3, 8]]
        - [[1, 0], [4, 3]]
        - [[1, 0], [4, 7]]
        - [[1, 0], [5, 2]]
        - [[1, 0], [5, 6]]
        - [[1, 0], [6, 1]]
        - [[1, 0], [6, 5]]
        - [[1, 0], [7, 0]]
        - [[1, 0], [7, 4]]
        - [[1, 0], [7, 8]]
        - [[1, 0], [8, 3]]
        - [[1, 0], [8, 7]]

  # Every dtype at other blocks and ranks.
  - name: dtypes-block-1x1
    shape: {N: 2, C: 3, H: 6, W: 5}
    block_shape: [1, 1]
    crops: [[1, 2], [3, 0]]
    matrix:
      dtype: &every-dtype
        [bool, int8, uint8, int16, uint16, int32, uint32, int64, uint64, float16, bfloat16, float32,
         float64, float8_e4m3fn, float8_e5m2, complex64, complex128, float8_e4m3fnuz,
         float8_e5m2fnuz, float8_e4m3b11fnuz, float8_e4m3, float8_e3m4]
      layout: [NCHW, NHWC]
  - name: dtypes-block-4x4
    shape: {N: 32, C: 4, H: 3, W: 5}
    block_shape: [4, 4]
    crops: [[3, 2], [1, 0]]
    matrix: {dtype: *every-dtype, layout: [NCHW, NHWC]}
  - name: dtypes-block-5x8
    shape: {N: 80, C: 3, H: 3, W: 4}
    block_shape: [5, 8]
    crops: [[6, 2], [1, 9]]
    matrix: {dtype: *every-dtype, layout: [NCHW, NHWC]}
  - name: dtypes-rank-3
    shape: {N: 6, C: 4, W: 7}
    block_shape: [3]
    crops: [[2, 5]]
    matrix: {dtype: *every-dtype, layout: [NCHW, NHWC]}
  - name: dtypes-rank-5
    shape: {N: 24, C: 2, D: 2, H: 3, W: 4}
    block_shape: [2, 3, 2]
    crops: [[1, 0], [0, 2], [3, 2]]
    matrix: {dtype: *every-dtype, layout: [NCHW, NHWC]}

  # Channels, then cells in a row, on both sides of each vector width.
  - name: channels-block-2-plain
    block_shape: [2, 2]
    matrix:
      shape:
        - {N: 8, C: 1, H: 2, W: 3}
        - {N: 8, C: 4, H: 2, W: 3}
        - {N: 8, C: 7, H: 2, W: 3}
        - {N: 8, C: 8, H: 2, W: 3}
        - {N: 8, C: 16, H: 2, W: 3}
        - {N: 8, C: 17, H: 2, W: 3}
        - {N: 8, C: 32, H: 2, W: 3}
        - {N: 8, C: 33, H: 2, W: 3}
        - {N: 8, C: 64, H: 2, W: 3}
        - {N: 8, C: 65, H: 2, W: 3}
      dtype: &vectorised [int8, uint8, float16, bfloat16, int32, float32, float64]
      layout: [NCHW, NHWC]
  - name: width-block-2-plain
    block_shape: [2, 2]
    matrix:
      shape:
        - {N: 8, C: 3, H: 2, W: 1}
        - {N: 8, C: 3, H: 2, W: 4}
        - {N: 8, C: 3, H: 2, W: 7}
        - {N: 8, C: 3, H: 2, W: 8}
        - {N: 8, C: 3, H: 2, W: 16}
        - {N: 8, C: 3, H: 2, W: 17}
        - {N: 8, C: 3, H: 2, W: 32}
        - {N: 8, C: 3, H: 2, W: 33}
        - {N: 8, C: 3, H: 2, W: 64}
        - {N: 8, C: 3, H: 2, W: 65}
      dtype: *vectorised
      layout: [NCHW, NHWC]
  - name: channels-block-2-crops
    block_shape: [2, 2]
    crops: [[1, 0], [0, 1]]
    matrix:
      shape:
        - {N: 8, C: 1, H: 2, W: 3}
        - {N: 8, C: 4, H: 2, W: 3}
        - {N: 8, C: 7, H: 2, W: 3}
        - {N: 8, C: 8, H: 2, W: 3}
        - {N: 8, C: 16, H: 2, W: 3}
        - {N: 8, C: 17, H: 2, W: 3}
        - {N: 8, C: 32, H: 2, W: 3}
        - {N: 8, C: 33, H: 2, W: 3}
        - {N: 8, C: 64, H: 2, W: 3}
        - {N: 8, C: 65, H: 2, W: 3}
      dtype: *vectorised
      layout: [NCHW, NHWC]
  - name: width-block-2-crops
    block_shape: [2, 2]
    crops: [[1, 0], [0, 1]]
    matrix:
      shape:
        - {N: 8, C: 3, H: 2, W: 1}
        - {N: 8, C: 3, H: 2, W: 4}
        - {N: 8, C: 3, H: 2, W: 7}
        - {N: 8, C: 3, H: 2, W: 8}
        - {N: 8, C: 3, H: 2, W: 16}
        - {N: 8, C: 3, H: 2, W: 17}
        - {N: 8, C: 3, H: 2, W: 32}
        - {N: 8, C: 3, H: 2, W: 33}
        - {N: 8, C: 3, H: 2, W: 64}
        - {N: 8, C: 3, H: 2, W: 65}
      dtype: *vectorised
      layout: [NCHW, NHWC]
  - name: channels-block-3-plain
    block_shape: [3, 3]
    matrix:
      shape:
        - {N: 18, C: 1, H: 2, W: 3}
        - {N: 18, C: 4, H: 2, W: 3}
        - {N: 18, C: 7, H: 2, W: 3}
        - {N: 18, C: 8, H: 2, W: 3}
        - {N: 18, C: 16, H: 2, W: 3}
        - {N: 18, C: 17, H: 2, W: 3}
        - {N: 18, C: 32, H: 2, W: 3}
        - {N: 18, C: 33, H: 2, W: 3}
        - {N: 18, C: 64, H: 2, W: 3}
        - {N: 18, C: 65, H: 2, W: 3}
      dtype: *vectorised
      layout: [NCHW, NHWC]
  - name: width-block-3-plain
    block_shape: [3, 3]
    matrix:
      shape:
        - {N: 18, C: 3, H: 2, W: 1}
        - {N: 18, C: 3, H: 2, W: 4}
        - {N: 18, C: 3, H: 2, W: 7}
        - {N: 18, C: 3, H: 2, W: 8}
        - {N: 18, C: 3, H: 2, W: 16}
        - {N: 18, C: 3, H: 2, W: 17}
        - {N: 18, C: 3, H: 2, W: 32}
        - {N: 18, C: 3, H: 2, W: 33}
        - {N: 18, C: 3, H: 2, W: 64}
        - {N: 18, C: 3, H: 2, W: 65}
      dtype: *vectorised
      layout: [NCHW, NHWC]
  - name: channels-block-3-crops
    block_shape: [3, 3]
    crops: [[1, 0], [0, 1]]
    matrix:
      shape:
        - {N: 18, C: 1, H: 2, W: 3}
        - {N: 18, C: 4, H: 2, W: 3}
        - {N: 18, C: 7, H: 2, W: 3}
        - {N: 18, C: 8, H: 2, W: 3}
        - {N: 18, C: 16, H: 2, W: 3}
        - {N: 18, C: 17, H: 2, W: 3}
        - {N: 18, C: 32, H: 2, W: 3}
        - {N: 18, C: 33, H: 2, W: 3}
        - {N: 18, C: 64, H: 2, W: 3}
        - {N: 18, C: 65, H: 2, W: 3}
      dtype: *vectorised
      layout: [NCHW, NHWC]
  - name: width-block-3-crops
    block_shape: [3, 3]
    crops: [[1, 0], [0, 1]]
    matrix:
      shape:
        - {N: 18, C: 3, H: 2, W: 1}
        - {N: 18, C: 3, H: 2, W: 4}
        - {N: 18, C: 3, H: 2, W: 7}
        - {N: 18, C: 3, H: 2, W: 8}
        - {N: 18, C: 3, H: 2, W: 16}
        - {N: 18, C: 3, H: 2, W: 17}
        - {N: 18, C: 3, H: 2, W: 32}
        - {N: 18, C: 3, H: 2, W: 33}
        - {N: 18, C: 3, H: 2, W: 64}
        - {N: 18, C: 3, H: 2, W: 65}
      dtype: *vectorised
      layout: [NCHW, NHWC]
  - name: channels-block-4-plain
    block_shape: [4, 4]
    matrix:
      shape:
        - {N: 32, C: 1, H: 2, W: 3}
        - {N: 32, C: 4, H: 2, W: 3}
        - {N: 32, C: 7, H: 2, W: 3}
        - {N: 32, C: 8, H: 2, W: 3}
        - {N: 32, C: 16, H: 2, W: 3}
        - {N: 32, C: 17, H: 2, W: 3}
        - {N: 32, C: 32, H: 2, W: 3}
        - {N: 32, C: 33, H: 2, W: 3}
        - {N: 32, C: 64, H: 2, W: 3}
        - {N: 32, C: 65, H: 2, W: 3}
      dtype: *vectorised
      layout: [NCHW, NHWC]
  - name: width-block-4-plain
    block_shape: [4, 4]
    matrix:
      shape:
        - {N: 32, C: 3, H: 2, W: 1}
        - {N: 32, C: 3, H: 2, W: 4}
        - {N: 32, C: 3, H: 2, W: 7}
        - {N: 32, C: 3, H: 2, W: 8}
        - {N: 32, C: 3, H: 2, W: 16}
        - {N: 32, C: 3, H: 2, W: 17}
        - {N: 32, C: 3, H: 2, W: 32}
        - {N: 32, C: 3, H: 2, W: 33}
        - {N: 32, C: 3, H: 2, W: 64}
        - {N: 32, C: 3, H: 2, W: 65}
      dtype: *vectorised
      layout: [NCHW, NHWC]
  - name: channels-block-4-crops
    block_shape: [4, 4]
    crops: [[1, 0], [0, 1]]
    matrix:
      shape:
        - {N: 32, C: 1, H: 2, W: 3}
        - {N: 32, C: 4, H: 2, W: 3}
        - {N: 32, C: 7, H: 2, W: 3}
        - {N: 32, C: 8, H: 2, W: 3}
        - {N: 32, C: 16, H: 2, W: 3}
        - {N: 32, C: 17, H: 2, W: 3}
        - {N: 32, C: 32, H: 2, W: 3}
        - {N: 32, C: 33, H: 2, W: 3}
        - {N: 32, C: 64, H: 2, W: 3}
        - {N: 32, C: 65, H: 2, W: 3}
      dtype: *vectorised
      layout: [NCHW, NHWC]
  - name: width-block-4-crops
    block_shape: [4, 4]
    crops: [[1, 0], [0, 1]]
    matrix:
      shape:
        - {N: 32, C: 3, H: 2, W: 1}
        - {N: 32, C: 3, H: 2, W: 4}
        - {N: 32, C: 3, H: 2, W: 7}
        - {N: 32, C: 3, H: 2, W: 8}
        - {N: 32, C: 3, H: 2, W: 16}
        - {N: 32, C: 3, H: 2, W: 17}
        - {N: 32, C: 3, H: 2, W: 32}
        - {N: 32, C: 3, H: 2, W: 33}
        - {N: 32, C: 3, H: 2, W: 64}
        - {N: 32, C: 3, H: 2, W: 65}
      dtype: *vectorised
      layout: [NCHW, NHWC]

  # A DeepLab feature map at rate 12, and a total past 2^24.
  - name: deeplab
    shape: {N: 144, C: 256, H: 8, W: 8}
    block_shape: [12, 12]
    crops: [[12, 19], [12, 19]]
    matrix: {dtype: &tuned [int8, uint8, float16, float32], layout: [NCHW, NHWC]}
  - name: total-2p24
    shape: {N: 18, C: 3, H: 560, W: 563}
    block_shape: [3, 3]
    crops: [[2, 1], [0, 4]]
    matrix: {dtype: [int8, float32], layout: [NCHW, NHWC]}
