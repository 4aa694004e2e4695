# depth_to_space: full cross products of what the default suite only samples.
op: depth_to_space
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
    shape: {N: 2, C: 75, H: 2, W: 5}
    block_size: 5
    matrix: {dtype: *every-dtype, layout: [NCHW, NHWC], mode: [DCR, CRD]}
  - name: dtypes-block-8
    shape: {N: 2, C: 192, H: 2, W: 5}
    block_size: 8
    matrix: {dtype: *every-dtype, layout: [NCHW, NHWC], mode: [DCR, CRD]}

  # Every dtype at the other ranks.
  - name: dtypes-rank-3
    shape: {N: 2, C: 12, W: 7}
    block_size: 3
    matrix: {dtype: *every-dtype, layout: [NCHW, NHWC], mode: [DCR, CRD]}
  - name: dtypes-rank-5
    shape: {N: 3, C: 16, D: 3, H: 5, W: 4}
    block_size: 2
    matrix: {dtype: *every-dtype, layout: [NCHW, NHWC], mode: [DCR, CRD]}

  # Channels, then cells in a row, on both sides of each vector width.
  - name: channels-block-2
    block_size: 2
    matrix:
      shape:
        - {N: 2, C: 4, H: 2, W: 3}
        - {N: 2, C: 16, H: 2, W: 3}
        - {N: 2, C: 28, H: 2, W: 3}
        - {N: 2, C: 32, H: 2, W: 3}
        - {N: 2, C: 60, H: 2, W: 3}
        - {N: 2, C: 64, H: 2, W: 3}
        - {N: 2, C: 68, H: 2, W: 3}
        - {N: 2, C: 128, H: 2, W: 3}
        - {N: 2, C: 132, H: 2, W: 3}
        - {N: 2, C: 256, H: 2, W: 3}
        - {N: 2, C: 260, H: 2, W: 3}
      dtype: &vectorised [int8, uint8, float16, bfloat16, int32, float32, float64]
      layout: [NCHW, NHWC]
      mode: [DCR, CRD]
  - name: width-block-2
    block_size: 2
    matrix:
      shape:
        - {N: 1, C: 12, H: 2, W: 1}
        - {N: 1, C: 12, H: 2, W: 4}
        - {N: 1, C: 12, H: 2, W: 7}
        - {N: 1, C: 12, H: 2, W: 8}
        - {N: 1, C: 12, H: 2, W: 15}
        - {N: 1, C: 12, H: 2, W: 16}
        - {N: 1, C: 12, H: 2, W: 17}
        - {N: 1, C: 12, H: 2, W: 32}
        - {N: 1, C: 12, H: 2, W: 33}
        - {N: 1, C: 12, H: 2, W: 64}
        - {N: 1, C: 12, H: 2, W: 65}
      dtype: *vectorised
      layout: [NCHW, NHWC]
      mode: [DCR, CRD]
  - name: channels-block-3
    block_size: 3
    matrix:
      shape:
        - {N: 2, C: 9, H: 2, W: 3}
        - {N: 2, C: 36, H: 2, W: 3}
        - {N: 2, C: 63, H: 2, W: 3}
        - {N: 2, C: 72, H: 2, W: 3}
        - {N: 2, C: 135, H: 2, W: 3}
        - {N: 2, C: 144, H: 2, W: 3}
        - {N: 2, C: 153, H: 2, W: 3}
        - {N: 2, C: 288, H: 2, W: 3}
        - {N: 2, C: 297, H: 2, W: 3}
        - {N: 2, C: 576, H: 2, W: 3}
        - {N: 2, C: 585, H: 2, W: 3}
      dtype: *vectorised
      layout: [NCHW, NHWC]
      mode: [DCR, CRD]
  - name: width-block-3
    block_size: 3
    matrix:
      shape:
        - {N: 1, C: 27, H: 2, W: 1}
        - {N: 1, C: 27, H: 2, W: 4}
        - {N: 1, C: 27, H: 2, W: 7}
        - {N: 1, C: 27, H: 2, W: 8}
        - {N: 1, C: 27, H: 2, W: 15}
        - {N: 1, C: 27, H: 2, W: 16}
        - {N: 1, C: 27, H: 2, W: 17}
        - {N: 1, C: 27, H: 2, W: 32}
        - {N: 1, C: 27, H: 2, W: 33}
        - {N: 1, C: 27, H: 2, W: 64}
        - {N: 1, C: 27, H: 2, W: 65}
      dtype: *vectorised
      layout: [NCHW, NHWC]
      mode: [DCR, CRD]
  - name: channels-block-4
    block_size: 4
    matrix:
      shape:
        - {N: 2, C: 16, H: 2, W: 3}
        - {N: 2, C: 64, H: 2, W: 3}
        - {N: 2, C: 112, H: 2, W: 3}
        - {N: 2, C: 128, H: 2, W: 3}
        - {N: 2, C: 240, H: 2, W: 3}
        - {N: 2, C: 256, H: 2, W: 3}
        - {N: 2, C: 272, H: 2, W: 3}
        - {N: 2, C: 512, H: 2, W: 3}
        - {N: 2, C: 528, H: 2, W: 3}
        - {N: 2, C: 1024, H: 2, W: 3}
        - {N: 2, C: 1040, H: 2, W: 3}
      dtype: *vectorised
      layout: [NCHW, NHWC]
      mode: [DCR, CRD]
  - name: width-block-4
    block_size: 4
    matrix:
      shape:
        - {N: 1, C: 48, H: 2, W: 1}
        - {N: 1, C: 48, H: 2, W: 4}
        - {N: 1, C: 48, H: 2, W: 7}
        - {N: 1, C: 48, H: 2, W: 8}
        - {N: 1, C: 48, H: 2, W: 15}
        - {N: 1, C: 48, H: 2, W: 16}
        - {N: 1, C: 48, H: 2, W: 17}
        - {N: 1, C: 48, H: 2, W: 32}
        - {N: 1, C: 48, H: 2, W: 33}
        - {N: 1, C: 48, H: 2, W: 64}
        - {N: 1, C: 48, H: 2, W: 65}
      dtype: *vectorised
      layout: [NCHW, NHWC]
      mode: [DCR, CRD]
  - name: channels-block-8
    block_size: 8
    matrix:
      shape:
        - {N: 2, C: 64, H: 2, W: 3}
        - {N: 2, C: 256, H: 2, W: 3}
        - {N: 2, C: 512, H: 2, W: 3}
        - {N: 2, C: 576, H: 2, W: 3}
      dtype: *vectorised
      layout: [NCHW, NHWC]
      mode: [DCR, CRD]
  - name: width-block-8
    block_size: 8
    matrix:
      shape:
        - {N: 1, C: 192, H: 2, W: 1}
        - {N: 1, C: 192, H: 2, W: 4}
        - {N: 1, C: 192, H: 2, W: 8}
        - {N: 1, C: 192, H: 2, W: 9}
      dtype: *vectorised
      layout: [NCHW, NHWC]
      mode: [DCR, CRD]

  # Blocks that the default suite steps over.
  - name: block-10
    shape: {N: 1, C: 200, H: 2, W: 3}
    block_size: 10
    matrix: &forms {layout: [NCHW, NHWC], mode: [DCR, CRD]}
  - {name: block-11, shape: {N: 1, C: 242, H: 2, W: 3}, block_size: 11, matrix: *forms}
  - {name: block-12, shape: {N: 1, C: 288, H: 2, W: 3}, block_size: 12, matrix: *forms}
  - {name: block-15, shape: {N: 1, C: 450, H: 2, W: 3}, block_size: 15, matrix: *forms}
  - {name: block-32, shape: {N: 1, C: 2048, H: 2, W: 3}, block_size: 32, matrix: *forms}
  - {name: block-64, shape: {N: 1, C: 8192, H: 1, W: 3}, block_size: 64, matrix: *forms}
  - {name: block-257, shape: {N: 1, C: 132098, H: 1, W: 3}, block_size: 257, matrix: *forms}

  # One axis just past 2^15, and at exactly 2^8 and 2^16.
  - name: long-axis
    block_size: 2
    matrix:
      shape:
        - {N: 256, C: 8, H: 2, W: 2}
        - {N: 1, C: 1024, H: 2, W: 2}
        - {N: 1, C: 8, H: 256, W: 2}
        - {N: 1, C: 8, H: 2, W: 256}
        - {N: 32771, C: 8, H: 2, W: 2}
        - {N: 1, C: 131084, H: 2, W: 2}
        - {N: 1, C: 8, H: 32771, W: 2}
        - {N: 1, C: 8, H: 2, W: 32771}
        - {N: 65536, C: 8, H: 2, W: 2}
        - {N: 1, C: 262144, H: 2, W: 2}
        - {N: 1, C: 8, H: 65536, W: 2}
        - {N: 1, C: 8, H: 2, W: 65536}
      dtype: [uint8, float32]
      layout: [NCHW, NHWC]
      mode: [DCR, CRD]

  # Sizes from real networks, and a total past 2^24 in every form.
  - name: full-hd-frame
    shape: {N: 1, C: 48, H: 270, W: 480}
    block_size: 4
    matrix: {dtype: [uint8, float16, float32], layout: [NCHW, NHWC], mode: [DCR, CRD]}
  - name: total-2p24
    shape: {N: 2, C: 27, H: 557, W: 563}
    block_size: 3
    matrix: {dtype: [int8, float32], layout: [NCHW, NHWC], mode: [DCR, CRD]}
