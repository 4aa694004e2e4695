# pixel_shuffle: full cross products of what the default suite only samples.
op: pixel_shuffle
cases:
  # Every dtype at every rank.
  - name: ranks-factor-1
    upscale_factor: 1
    matrix:
      shape: [[2, 3, 5], [3, 2, 3, 5], [3, 2, 2, 3, 5], [2, 1, 3, 2, 3, 2]]
      dtype: &every-dtype
        [bool, int8, uint8, int16, uint16, int32, uint32, int64, uint64, float16, bfloat16, float32,
         float64, float8_e4m3fn, float8_e5m2, complex64, complex128, float8_e4m3fnuz,
         float8_e5m2fnuz, float8_e4m3b11fnuz, float8_e4m3, float8_e3m4]
  - name: ranks-factor-2
    upscale_factor: 2
    matrix:
      shape: [[8, 3, 5], [3, 8, 3, 5], [3, 2, 8, 3, 5], [2, 1, 3, 8, 3, 2]]
      dtype: *every-dtype
  - name: ranks-factor-3
    upscale_factor: 3
    matrix:
      shape: [[18, 3, 5], [3, 18, 3, 5], [3, 2, 18, 3, 5], [2, 1, 3, 18, 3, 2]]
      dtype: *every-dtype
  - name: ranks-factor-5
    upscale_factor: 5
    matrix:
      shape: [[50, 3, 5], [3, 50, 3, 5], [3, 2, 50, 3, 5], [2, 1, 3, 50, 3, 2]]
      dtype: *every-dtype

  # Channels, then cells in a row, on both sides of each vector width.
  - name: channels-factor-2
    upscale_factor: 2
    matrix:
      shape:
        - [2, 4, 2, 3]
        - [2, 16, 2, 3]
        - [2, 28, 2, 3]
        - [2, 32, 2, 3]
        - [2, 60, 2, 3]
        - [2, 64, 2, 3]
        - [2, 68, 2, 3]
        - [2, 128, 2, 3]
        - [2, 132, 2, 3]
        - [2, 256, 2, 3]
        - [2, 260, 2, 3]
      dtype: &vectorised [int8, uint8, float16, bfloat16, int32, float32, float64]
  - name: width-factor-2
    upscale_factor: 2
    matrix:
      shape:
        - [1, 12, 2, 1]
        - [1, 12, 2, 4]
        - [1, 12, 2, 7]
        - [1, 12, 2, 8]
        - [1, 12, 2, 15]
        - [1, 12, 2, 16]
        - [1, 12, 2, 17]
        - [1, 12, 2, 32]
        - [1, 12, 2, 33]
        - [1, 12, 2, 64]
        - [1, 12, 2, 65]
      dtype: *vectorised
  - name: channels-factor-3
    upscale_factor: 3
    matrix:
      shape:
        - [2, 9, 2, 3]
        - [2, 36, 2, 3]
        - [2, 63, 2, 3]
        - [2, 72, 2, 3]
        - [2, 135, 2, 3]
        - [2, 144, 2, 3]
        - [2, 153, 2, 3]
        - [2, 288, 2, 3]
        - [2, 297, 2, 3]
        - [2, 576, 2, 3]
        - [2, 585, 2, 3]
      dtype: *vectorised
  - name: width-factor-3
    upscale_factor: 3
    matrix:
      shape:
        - [1, 27, 2, 1]
        - [1, 27, 2, 4]
        - [1, 27, 2, 7]
        - [1, 27, 2, 8]
        - [1, 27, 2, 15]
        - [1, 27, 2, 16]
        - [1, 27, 2, 17]
        - [1, 27, 2, 32]
        - [1, 27, 2, 33]
        - [1, 27, 2, 64]
        - [1, 27, 2, 65]
      dtype: *vectorised
  - name: channels-factor-4
    upscale_factor: 4
    matrix:
      shape:
        - [2, 16, 2, 3]
        - [2, 64, 2, 3]
        - [2, 112, 2, 3]
        - [2, 128, 2, 3]
        - [2, 240, 2, 3]
        - [2, 256, 2, 3]
        - [2, 272, 2, 3]
        - [2, 512, 2, 3]
        - [2, 528, 2, 3]
        - [2, 1024, 2, 3]
        - [2, 1040, 2, 3]
      dtype: *vectorised
  - name: width-factor-4
    upscale_factor: 4
    matrix:
      shape:
        - [1, 48, 2, 1]
        - [1, 48, 2, 4]
        - [1, 48, 2, 7]
        - [1, 48, 2, 8]
        - [1, 48, 2, 15]
        - [1, 48, 2, 16]
        - [1, 48, 2, 17]
        - [1, 48, 2, 32]
        - [1, 48, 2, 33]
        - [1, 48, 2, 64]
        - [1, 48, 2, 65]
      dtype: *vectorised
  - name: channels-factor-8
    upscale_factor: 8
    matrix:
      shape: [[2, 64, 2, 3], [2, 256, 2, 3], [2, 512, 2, 3], [2, 576, 2, 3]]
      dtype: *vectorised
  - name: width-factor-8
    upscale_factor: 8
    matrix:
      shape: [[1, 192, 2, 1], [1, 192, 2, 4], [1, 192, 2, 8], [1, 192, 2, 9]]
      dtype: *vectorised

  # Sizes from real networks, and a total past 2^24.
  - name: full-hd-frame
    shape: [1, 48, 270, 480]
    upscale_factor: 4
    matrix: {dtype: [uint8, float16, float32]}
  - name: total-2p24
    shape: [2, 27, 557, 563]
    upscale_factor: 3
    matrix: {dtype: [int8, float32]}
