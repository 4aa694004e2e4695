# space_to_depth: full cross products of what the default suite only samples.
op: space_to_depth
cases:
  # Every dtype on the blocks that the default suite runs with few of them.
  - name: dtypes-block-1
    shape: {N: 2, C: 3, H: 2, W: 5}
    block_size: 1
    matrix:
      dtype: &every-dtype
        [bool, int8, uint8, int16, uint16, int32, uint32, int64, uint64, float16, bfloat16, float32,
         float64, float8_e4m3fn, float8_e5m2, complex64, complex128, float8_e4m3fnuz,
         float8_e5m2fnuz, float8_e4m3b11fnuz, float8_e4m3, float8_e3m4]
      layout: [NCHW, NHWC]
      mode: [DCR, CRD]
  - name: dtypes-block-5
    shape: {N: 2, C: 3, H: 10, W: 25}
    block_size: 5
    matrix: {dtype: *every-dtype, layout: [NCHW, NHWC], mode: [DCR, CRD]}
  - name: dtypes-block-8
    shape: {N: 2, C: 3, H: 16, W: 40}
    block_size: 8
    matrix: {dtype: *every-dtype, layout: [NCHW, NHWC], mode: [DCR, CRD]}

  # Every dtype at the other ranks.
  - name: dtypes-rank-3
    shape: {N: 2, C: 4, W: 21}
    block_size: 3
    matrix: {dtype: *every-dtype, layout: [NCHW, NHWC], mode: [DCR, CRD]}
  - name: dtypes-rank-5
    shape: {N: 3, C: 2, D: 6, H: 10, W: 8}
    block_size: 2
    matrix: {dtype: *every-dtype, layout: [NCHW, NHWC], mode: [DCR, CRD]}

  # Channels, then cells in a row, on both sides of each vector width.
  - name: channels-block-2
    block_size: 2
    matrix:
      shape:
        - {N: 2, C: 1, H: 4, W: 6}
        - {N: 2, C: 4, H: 4, W: 6}
        - {N: 2, C: 7, H: 4, W: 6}
        - {N: 2, C: 8, H: 4, W: 6}
        - {N: 2, C: 15, H: 4, W: 6}
        - {N: 2, C: 16, H: 4, W: 6}
        - {N: 2, C: 17, H: 4, W: 6}
        - {N: 2, C: 32, H: 4, W: 6}
        - {N: 2, C: 33, H: 4, W: 6}
        - {N: 2, C: 64, H: 4, W: 6}
        - {N: 2, C: 65, H: 4, W: 6}
      dtype: &vectorised [int8, uint8, float16, bfloat16, int32, float32, float64]
      layout: [NCHW, NHWC]
      mode: [DCR, CRD]
  - name: width-block-2
    block_size: 2
    matrix:
      shape:
        - {N: 1, C: 3, H: 4, W: 2}
        - {N: 1, C: 3, H: 4, W: 8}
        - {N: 1, C: 3, H: 4, W: 14}
        - {N: 1, C: 3, H: 4, W: 16}
        - {N: 1, C: 3, H: 4, W: 30}
        - {N: 1, C: 3, H: 4, W: 32}
        - {N: 1, C: 3, H: 4, W: 34}
        - {N: 1, C: 3, H: 4, W: 64}
        - {N: 1, C: 3, H: 4, W: 66}
        - {N: 1, C: 3, H: 4, W: 128}
        - {N: 1, C: 3, H: 4, W: 130}
      dtype: *vectorised
      layout: [NCHW, NHWC]
      mode: [DCR, CRD]
  - name: channels-block-3
    block_size: 3
    matrix:
      shape:
        - {N: 2, C: 1, H: 6, W: 9}
        - {N: 2, C: 4, H: 6, W: 9}
        - {N: 2, C: 7, H: 6, W: 9}
        - {N: 2, C: 8, H: 6, W: 9}
        - {N: 2, C: 15, H: 6, W: 9}
        - {N: 2, C: 16, H: 6, W: 9}
        - {N: 2, C: 17, H: 6, W: 9}
        - {N: 2, C: 32, H: 6, W: 9}
        - {N: 2, C: 33, H: 6, W: 9}
        - {N: 2, C: 64, H: 6, W: 9}
        - {N: 2, C: 65, H: 6, W: 9}
      dtype: *vectorised
      layout: [NCHW, NHWC]
      mode: [DCR, CRD]
  - name: width-block-3
    block_size: 3
    matrix:
      shape:
        - {N: 1, C: 3, H: 6, W: 3}
        - {N: 1, C: 3, H: 6, W: 12}
        - {N: 1, C: 3, H: 6, W: 21}
        - {N: 1, C: 3, H: 6, W: 24}
        - {N: 1, C: 3, H: 6, W: 45}
        - {N: 1, C: 3, H: 6, W: 48}
        - {N: 1, C: 3, H: 6, W: 51}
        - {N: 1, C: 3, H: 6, W: 96}
        - {N: 1, C: 3, H: 6, W: 99}
        - {N: 1, C: 3, H: 6, W: 192}
        - {N: 1, C: 3, H: 6, W: 195}
      dtype: *vectorised
      layout: [NCHW, NHWC]
      mode: [DCR, CRD]
  - name: channels-block-4
    block_size: 4
    matrix:
      shape:
        - {N: 2, C: 1, H: 8, W: 12}
        - {N: 2, C: 4, H: 8, W: 12}
        - {N: 2, C: 7, H: 8, W: 12}
        - {N: 2, C: 8, H: 8, W: 12}
        - {N: 2, C: 15, H: 8, W: 12}
        - {N: 2, C: 16, H: 8, W: 12}
        - {N: 2, C: 17, H: 8, W: 12}
        - {N: 2, C: 32, H: 8, W: 12}
        - {N: 2, C: 33, H: 8, W: 12}
        - {N: 2, C: 64, H: 8, W: 12}
        - {N: 2, C: 65, H: 8, W: 12}
      dtype: *vectorised
      layout: [NCHW, NHWC]
      mode: [DCR, CRD]
  - name: width-block-4
    block_size: 4
    matrix:
      shape:
        - {N: 1, C: 3, H: 8, W: 4}
        - {N: 1, C: 3, H: 8, W: 16}
        - {N: 1, C: 3, H: 8, W: 28}
        - {N: 1, C: 3, H: 8, W: 32}
        - {N: 1, C: 3, H: 8, W: 60}
        - {N: 1, C: 3, H: 8, W: 64}
        - {N: 1, C: 3, H: 8, W: 68}
        - {N: 1, C: 3, H: 8, W: 128}
        - {N: 1, C: 3, H: 8, W: 132}
        - {N: 1, C: 3, H: 8, W: 256}
        - {N: 1, C: 3, H: 8, W: 260}
      dtype: *vectorised
      layout: [NCHW, NHWC]
      mode: [DCR, CRD]
  - name: channels-block-8
    block_size: 8
    matrix:
      shape:
        - {N: 2, C: 1, H: 16, W: 24}
        - {N: 2, C: 4, H: 16, W: 24}
        - {N: 2, C: 8, H: 16, W: 24}
        - {N: 2, C: 9, H: 16, W: 24}
      dtype: *vectorised
      layout: [NCHW, NHWC]
      mode: [DCR, CRD]
  - name: width-block-8
    block_size: 8
    matrix:
      shape:
        - {N: 1, C: 3, H: 16, W: 8}
        - {N: 1, C: 3, H: 16, W: 32}
        - {N: 1, C: 3, H: 16, W: 64}
        - {N: 1, C: 3, H: 16, W: 72}
      dtype: *vectorised
      layout: [NCHW, NHWC]
      mode: [DCR, CRD]

  # Blocks that the default suite steps over.
  - name: block-10
    shape: {N: 1, C: 2, H: 20, W: 30}
    block_size: 10
    matrix: &forms {layout: [NCHW, NHWC], mode: [DCR, CRD]}
  - {name: block-11, shape: {N: 1, C: 2, H: 22, W: 33}, block_size: 11, matrix: *forms}
  - {name: block-12, shape: {N: 1, C: 2, H: 24, W: 36}, block_size: 12, matrix: *forms}
  - {name: block-15, shape: {N: 1, C: 2, H: 30, W: 45}, block_size: 15, matrix: *forms}
  - {name: block-32, shape: {N: 1, C: 2, H: 64, W: 96}, block_size: 32, matrix: *forms}
  - {name: block-64, shape: {N: 1, C: 2, H: 64, W: 192}, block_size: 64, matrix: *forms}
  - {name: block-257, shape: {N: 1, C: 2, H: 257, W: 771}, block_size: 257, matrix: *forms}

  # One axis just past 2^15, and at exactly 2^8 and 2^16.
  - name: long-axis
    block_size: 2
    matrix:
      shape:
        - {N: 256, C: 2, H: 4, W: 4}
        - {N: 1, C: 256, H: 4, W: 4}
        - {N: 1, C: 2, H: 512, W: 4}
        - {N: 1, C: 2, H: 4, W: 512}
        - {N: 32771, C: 2, H: 4, W: 4}
        - {N: 1, C: 32771, H: 4, W: 4}
        - {N: 1, C: 2, H: 65542, W: 4}
        - {N: 1, C: 2, H: 4, W: 65542}
        - {N: 65536, C: 2, H: 4, W: 4}
        - {N: 1, C: 65536, H: 4, W: 4}
        - {N: 1, C: 2, H: 131072, W: 4}
        - {N: 1, C: 2, H: 4, W: 131072}
      dtype: [uint8, float32]
      layout: [NCHW, NHWC]
      mode: [DCR, CRD]

  # Sizes from real networks, and a total past 2^24 in every form.
  - name: full-hd-frame
    shape: {N: 1, C: 3, H: 1080, W: 1920}
    block_size: 4
    matrix: {dtype: [uint8, float16, float32], layout: [NCHW, NHWC], mode: [DCR, CRD]}
  - name: total-2p24
    shape: {N: 2, C: 3, H: 1671, W: 1689}
    block_size: 3
    matrix: {dtype: [int8, float32], layout: [NCHW, NHWC], mode: [DCR, CRD]}
