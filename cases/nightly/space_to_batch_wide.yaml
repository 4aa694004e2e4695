# space_to_batch: full cross products of what the default suite only samples.
op: space_to_batch
cases:
  # Every pair of paddings up to two blocks on one axis, against a lopsided pair on the other.
  - name: height-block-2-remainder-0
    shape: {N: 2, C: 3, H: 6, W: 5}
    block_shape: [2, 2]
    matrix:
      layout: [NCHW, NHWC]
      paddings:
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
    shape: {N: 2, C: 3, H: 5, W: 5}
    block_shape: [2, 2]
    matrix:
      layout: [NCHW, NHWC]
      paddings:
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
    shape: {N: 2, C: 3, H: 5, W: 6}
    block_shape: [2, 2]
    matrix:
      layout: [NCHW, NHWC]
      paddings:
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
    shape: {N: 2, C: 3, H: 5, W: 5}
    block_shape: [2, 2]
    matrix:
      layout: [NCHW, NHWC]
      paddings:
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
    shape: {N: 2, C: 3, H: 9, W: 5}
    block_shape: [3, 2]
    matrix:
      layout: [NCHW, NHWC]
      paddings:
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
    shape: {N: 2, C: 3, H: 8, W: 5}
    block_shape: [3, 2]
    matrix:
      layout: [NCHW, NHWC]
      paddings:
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
    shape: {N: 2, C: 3, H: 7, W: 5}
    block_shape: [3, 2]
    matrix:
      layout: [NCHW, NHWC]
      paddings:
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
    shape: {N: 2, C: 3, H: 5, W: 9}
    block_shape: [2, 3]
    matrix:
      layout: [NCHW, NHWC]
      paddings:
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
    shape: {N: 2, C: 3, H: 5, W: 8}
    block_shape: [2, 3]
    matrix:
      layout: [NCHW, NHWC]
      paddings:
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
    shape: {N: 2, C: 3, H: 5, W: 7}
    block_shape: [2, 3]
    matrix:
      layout: [NCHW, NHWC]
      paddings:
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
    shape: {N: 2, C: 3, H: 12, W: 5}
    block_shape: [4, 2]
    matrix:
      layout: [NCHW, NHWC]
      paddings:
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
    shape: {N: 2, C: 3, H: 11, W: 5}
    block_shape: [4, 2]
    matrix:
      layout: [NCHW, NHWC]
      paddings:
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
    shape: {N: 2, C: 3, H: 10, W: 5}
    block_shape: [4, 2]
    matrix:
      layout: [NCHW, NHWC]
      paddings:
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
    shape: {N: 2, C: 3, H: 9, W: 5}
    block_shape: [4, 2]
    matrix:
      layout: [NCHW, NHWC]
      paddings:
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
    shape: {N: 2, C: 3, H: 5, W: 12}
    block_shape: [2, 4]
    matrix:
      layout: [NCHW, NHWC]
      paddings:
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
    shape: {N: 2, C: 3, H: 5, W: 11}
    block_shape: [2, 4]
    matrix:
      layout: [NCHW, NHWC]
      paddings:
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
    shape: {N: 2, C: 3, H: 5, W: 10}
    block_shape: [2, 4]
    matrix:
      layout: [NCHW, NHWC]
      paddings:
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
    shape: {N: 2, C: 3, H: 5, W: 9}
    block_shape: [2, 4]
    matrix:
      layout: [NCHW, NHWC]
      paddings:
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
    shape: {N: 2, C: 3, H: 3, W: 2}
    block_shape: [1, 1]
    paddings: [[1, 2], [3, 0]]
    matrix:
      dtype: &every-dtype
        [bool, int8, uint8, int16, uint16, int32, uint32, int64, uint64, float16, bfloat16, float32,
         float64, float8_e4m3fn, float8_e5m2, complex64, complex128, float8_e4m3fnuz,
         float8_e5m2fnuz, float8_e4m3b11fnuz, float8_e4m3, float8_e3m4]
      layout: [NCHW, NHWC]
  - name: dtypes-block-4x4
    shape: {N: 2, C: 4, H: 7, W: 19}
    block_shape: [4, 4]
    paddings: [[3, 2], [1, 0]]
    matrix: {dtype: *every-dtype, layout: [NCHW, NHWC]}
  - name: dtypes-block-5x8
    shape: {N: 2, C: 3, H: 7, W: 22}
    block_shape: [5, 8]
    paddings: [[6, 2], [1, 9]]
    matrix: {dtype: *every-dtype, layout: [NCHW, NHWC]}
  - name: dtypes-rank-3
    shape: {N: 2, C: 4, W: 14}
    block_shape: [3]
    paddings: [[2, 5]]
    matrix: {dtype: *every-dtype, layout: [NCHW, NHWC]}
  - name: dtypes-rank-5
    shape: {N: 2, C: 2, D: 3, H: 7, W: 3}
    block_shape: [2, 3, 2]
    paddings: [[1, 0], [0, 2], [3, 2]]
    matrix: {dtype: *every-dtype, layout: [NCHW, NHWC]}

  # Channels, then cells in a row, on both sides of each vector width.
  - name: channels-block-2-plain
    block_shape: [2, 2]
    matrix:
      shape:
        - {N: 2, C: 1, H: 4, W: 6}
        - {N: 2, C: 4, H: 4, W: 6}
        - {N: 2, C: 7, H: 4, W: 6}
        - {N: 2, C: 8, H: 4, W: 6}
        - {N: 2, C: 16, H: 4, W: 6}
        - {N: 2, C: 17, H: 4, W: 6}
        - {N: 2, C: 32, H: 4, W: 6}
        - {N: 2, C: 33, H: 4, W: 6}
        - {N: 2, C: 64, H: 4, W: 6}
        - {N: 2, C: 65, H: 4, W: 6}
      dtype: &vectorised [int8, uint8, float16, bfloat16, int32, float32, float64]
      layout: [NCHW, NHWC]
  - name: width-block-2-plain
    block_shape: [2, 2]
    matrix:
      shape:
        - {N: 2, C: 3, H: 4, W: 2}
        - {N: 2, C: 3, H: 4, W: 8}
        - {N: 2, C: 3, H: 4, W: 14}
        - {N: 2, C: 3, H: 4, W: 16}
        - {N: 2, C: 3, H: 4, W: 32}
        - {N: 2, C: 3, H: 4, W: 34}
        - {N: 2, C: 3, H: 4, W: 64}
        - {N: 2, C: 3, H: 4, W: 66}
        - {N: 2, C: 3, H: 4, W: 128}
        - {N: 2, C: 3, H: 4, W: 130}
      dtype: *vectorised
      layout: [NCHW, NHWC]
  - name: channels-block-2-paddings
    block_shape: [2, 2]
    paddings: [[1, 0], [0, 1]]
    matrix:
      shape:
        - {N: 2, C: 1, H: 3, W: 5}
        - {N: 2, C: 4, H: 3, W: 5}
        - {N: 2, C: 7, H: 3, W: 5}
        - {N: 2, C: 8, H: 3, W: 5}
        - {N: 2, C: 16, H: 3, W: 5}
        - {N: 2, C: 17, H: 3, W: 5}
        - {N: 2, C: 32, H: 3, W: 5}
        - {N: 2, C: 33, H: 3, W: 5}
        - {N: 2, C: 64, H: 3, W: 5}
        - {N: 2, C: 65, H: 3, W: 5}
      dtype: *vectorised
      layout: [NCHW, NHWC]
  - name: width-block-2-paddings
    block_shape: [2, 2]
    paddings: [[1, 0], [0, 1]]
    matrix:
      shape:
        - {N: 2, C: 3, H: 3, W: 1}
        - {N: 2, C: 3, H: 3, W: 7}
        - {N: 2, C: 3, H: 3, W: 13}
        - {N: 2, C: 3, H: 3, W: 15}
        - {N: 2, C: 3, H: 3, W: 31}
        - {N: 2, C: 3, H: 3, W: 33}
        - {N: 2, C: 3, H: 3, W: 63}
        - {N: 2, C: 3, H: 3, W: 65}
        - {N: 2, C: 3, H: 3, W: 127}
        - {N: 2, C: 3, H: 3, W: 129}
      dtype: *vectorised
      layout: [NCHW, NHWC]
  - name: channels-block-3-plain
    block_shape: [3, 3]
    matrix:
      shape:
        - {N: 2, C: 1, H: 6, W: 9}
        - {N: 2, C: 4, H: 6, W: 9}
        - {N: 2, C: 7, H: 6, W: 9}
        - {N: 2, C: 8, H: 6, W: 9}
        - {N: 2, C: 16, H: 6, W: 9}
        - {N: 2, C: 17, H: 6, W: 9}
        - {N: 2, C: 32, H: 6, W: 9}
        - {N: 2, C: 33, H: 6, W: 9}
        - {N: 2, C: 64, H: 6, W: 9}
        - {N: 2, C: 65, H: 6, W: 9}
      dtype: *vectorised
      layout: [NCHW, NHWC]
  - name: width-block-3-plain
    block_shape: [3, 3]
    matrix:
      shape:
        - {N: 2, C: 3, H: 6, W: 3}
        - {N: 2, C: 3, H: 6, W: 12}
        - {N: 2, C: 3, H: 6, W: 21}
        - {N: 2, C: 3, H: 6, W: 24}
        - {N: 2, C: 3, H: 6, W: 48}
        - {N: 2, C: 3, H: 6, W: 51}
        - {N: 2, C: 3, H: 6, W: 96}
        - {N: 2, C: 3, H: 6, W: 99}
        - {N: 2, C: 3, H: 6, W: 192}
        - {N: 2, C: 3, H: 6, W: 195}
      dtype: *vectorised
      layout: [NCHW, NHWC]
  - name: channels-block-3-paddings
    block_shape: [3, 3]
    paddings: [[1, 0], [0, 1]]
    matrix:
      shape:
        - {N: 2, C: 1, H: 5, W: 8}
        - {N: 2, C: 4, H: 5, W: 8}
        - {N: 2, C: 7, H: 5, W: 8}
        - {N: 2, C: 8, H: 5, W: 8}
        - {N: 2, C: 16, H: 5, W: 8}
        - {N: 2, C: 17, H: 5, W: 8}
        - {N: 2, C: 32, H: 5, W: 8}
        - {N: 2, C: 33, H: 5, W: 8}
        - {N: 2, C: 64, H: 5, W: 8}
        - {N: 2, C: 65, H: 5, W: 8}
      dtype: *vectorised
      layout: [NCHW, NHWC]
  - name: width-block-3-paddings
    block_shape: [3, 3]
    paddings: [[1, 0], [0, 1]]
    matrix:
      shape:
        - {N: 2, C: 3, H: 5, W: 2}
        - {N: 2, C: 3, H: 5, W: 11}
        - {N: 2, C: 3, H: 5, W: 20}
        - {N: 2, C: 3, H: 5, W: 23}
        - {N: 2, C: 3, H: 5, W: 47}
        - {N: 2, C: 3, H: 5, W: 50}
        - {N: 2, C: 3, H: 5, W: 95}
        - {N: 2, C: 3, H: 5, W: 98}
        - {N: 2, C: 3, H: 5, W: 191}
        - {N: 2, C: 3, H: 5, W: 194}
      dtype: *vectorised
      layout: [NCHW, NHWC]
  - name: channels-block-4-plain
    block_shape: [4, 4]
    matrix:
      shape:
        - {N: 2, C: 1, H: 8, W: 12}
        - {N: 2, C: 4, H: 8, W: 12}
        - {N: 2, C: 7, H: 8, W: 12}
        - {N: 2, C: 8, H: 8, W: 12}
        - {N: 2, C: 16, H: 8, W: 12}
        - {N: 2, C: 17, H: 8, W: 12}
        - {N: 2, C: 32, H: 8, W: 12}
        - {N: 2, C: 33, H: 8, W: 12}
        - {N: 2, C: 64, H: 8, W: 12}
        - {N: 2, C: 65, H: 8, W: 12}
      dtype: *vectorised
      layout: [NCHW, NHWC]
  - name: width-block-4-plain
    block_shape: [4, 4]
    matrix:
      shape:
        - {N: 2, C: 3, H: 8, W: 4}
        - {N: 2, C: 3, H: 8, W: 16}
        - {N: 2, C: 3, H: 8, W: 28}
        - {N: 2, C: 3, H: 8, W: 32}
        - {N: 2, C: 3, H: 8, W: 64}
        - {N: 2, C: 3, H: 8, W: 68}
        - {N: 2, C: 3, H: 8, W: 128}
        - {N: 2, C: 3, H: 8, W: 132}
        - {N: 2, C: 3, H: 8, W: 256}
        - {N: 2, C: 3, H: 8, W: 260}
      dtype: *vectorised
      layout: [NCHW, NHWC]
  - name: channels-block-4-paddings
    block_shape: [4, 4]
    paddings: [[1, 0], [0, 1]]
    matrix:
      shape:
        - {N: 2, C: 1, H: 7, W: 11}
        - {N: 2, C: 4, H: 7, W: 11}
        - {N: 2, C: 7, H: 7, W: 11}
        - {N: 2, C: 8, H: 7, W: 11}
        - {N: 2, C: 16, H: 7, W: 11}
        - {N: 2, C: 17, H: 7, W: 11}
        - {N: 2, C: 32, H: 7, W: 11}
        - {N: 2, C: 33, H: 7, W: 11}
        - {N: 2, C: 64, H: 7, W: 11}
        - {N: 2, C: 65, H: 7, W: 11}
      dtype: *vectorised
      layout: [NCHW, NHWC]
  - name: width-block-4-paddings
    block_shape: [4, 4]
    paddings: [[1, 0], [0, 1]]
    matrix:
      shape:
        - {N: 2, C: 3, H: 7, W: 3}
        - {N: 2, C: 3, H: 7, W: 15}
        - {N: 2, C: 3, H: 7, W: 27}
        - {N: 2, C: 3, H: 7, W: 31}
        - {N: 2, C: 3, H: 7, W: 63}
        - {N: 2, C: 3, H: 7, W: 67}
        - {N: 2, C: 3, H: 7, W: 127}
        - {N: 2, C: 3, H: 7, W: 131}
        - {N: 2, C: 3, H: 7, W: 255}
        - {N: 2, C: 3, H: 7, W: 259}
      dtype: *vectorised
      layout: [NCHW, NHWC]

  # A DeepLab feature map at rate 12, and a total past 2^24.
  - name: deeplab
    shape: {N: 1, C: 256, H: 65, W: 65}
    block_shape: [12, 12]
    paddings: [[12, 19], [12, 19]]
    matrix: {dtype: &tuned [int8, uint8, float16, float32], layout: [NCHW, NHWC]}
  - name: total-2p24
    shape: {N: 2, C: 3, H: 1677, W: 1685}
    block_shape: [3, 3]
    paddings: [[2, 1], [0, 4]]
    matrix: {dtype: [int8, float32], layout: [NCHW, NHWC]}
