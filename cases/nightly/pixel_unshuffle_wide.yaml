# pixel_unshuffle: full cross products of what the default suite only samples.
op: pixel_unshuffle
cases:
  # Every dtype at every rank.
  - name: ranks-factor-1
    downscale_factor: 1
    matrix:
      shape: [[2, 3, 5], [3, 2, 3, 5], [3, 2, 2, 3, 5], [2, 1, 3, 2, 3, 2]]
      dtype: &every-dtype
        [bool, int8, uint8, int16, uint16, int32, uint32, int64, uint64, float16, bfloat16, float32,
         float64, float8_e4m3fn, float8_e5m2, complex64, complex128, float8_e4m3fnuz,
         float8_e5m2fnuz, float8_e4m3b11fnuz, float8_e4m3, float8_e3m4]
  - name: ranks-factor-2
    downscale_factor: 2
    matrix:
      shape: [[2, 6, 10], [3, 2, 6, 10], [3, 2, 2, 6, 10], [2, 1, 3, 2, 6, 4]]
      dtype: *every-dtype
  - name: ranks-factor-3
    downscale_factor: 3
    matrix:
      shape: [[2, 9, 15], [3, 2, 9, 15], [3, 2, 2, 9, 15], [2, 1, 3, 2, 9, 6]]
      dtype: *every-dtype
  - name: ranks-factor-5
    downscale_factor: 5
    matrix:
      shape: [[2, 15, 25], [3, 2, 15, 25], [3, 2, 2, 15, 25], [2, 1, 3, 2, 15, 10]]
      dtype: *every-dtype

  # Channels, then cells in a row, on both sides of each vector width.
  - name: channels-factor-2
    downscale_factor: 2
    matrix:
      shape:
        - [2, 1, 4, 6]
        - [2, 4, 4, 6]
        - [2, 7, 4, 6]
        - [2, 8, 4, 6]
        - [2, 15, 4, 6]
        - [2, 16, 4, 6]
        - [2, 17, 4, 6]
        - [2, 32, 4, 6]
        - [2, 33, 4, 6]
        - [2, 64, 4, 6]
        - [2, 65, 4, 6]
      dtype: &vectorised [int8, uint8, float16, bfloat16, int32, float32, float64]
  - name: width-factor-2
    downscale_factor: 2
    matrix:
      shape:
        - [1, 3, 4, 2]
        - [1, 3, 4, 8]
        - [1, 3, 4, 14]
        - [1, 3, 4, 16]
        - [1, 3, 4, 30]
        - [1, 3, 4, 32]
        - [1, 3, 4, 34]
        - [1, 3, 4, 64]
        - [1, 3, 4, 66]
        - [1, 3, 4, 128]
        - [1, 3, 4, 130]
      dtype: *vectorised
  - name: channels-factor-3
    downscale_factor: 3
    matrix:
      shape:
        - [2, 1, 6, 9]
        - [2, 4, 6, 9]
        - [2, 7, 6, 9]
        - [2, 8, 6, 9]
        - [2, 15, 6, 9]
        - [2, 16, 6, 9]
        - [2, 17, 6, 9]
        - [2, 32, 6, 9]
        - [2, 33, 6, 9]
        - [2, 64, 6, 9]
        - [2, 65, 6, 9]
      dtype: *vectorised
  - name: width-factor-3
    downscale_factor: 3
    matrix:
      shape:
        - [1, 3, 6, 3]
        - [1, 3, 6, 12]
        - [1, 3, 6, 21]
        - [1, 3, 6, 24]
        - [1, 3, 6, 45]
        - [1, 3, 6, 48]
        - [1, 3, 6, 51]
        - [1, 3, 6, 96]
        - [1, 3, 6, 99]
        - [1, 3, 6, 192]
        - [1, 3, 6, 195]
      dtype: *vectorised
  - name: channels-factor-4
    downscale_factor: 4
    matrix:
      shape:
        - [2, 1, 8, 12]
        - [2, 4, 8, 12]
        - [2, 7, 8, 12]
        - [2, 8, 8, 12]
        - [2, 15, 8, 12]
        - [2, 16, 8, 12]
        - [2, 17, 8, 12]
        - [2, 32, 8, 12]
        - [2, 33, 8, 12]
        - [2, 64, 8, 12]
        - [2, 65, 8, 12]
      dtype: *vectorised
  - name: width-factor-4
    downscale_factor: 4
    matrix:
      shape:
        - [1, 3, 8, 4]
        - [1, 3, 8, 16]
        - [1, 3, 8, 28]
        - [1, 3, 8, 32]
        - [1, 3, 8, 60]
        - [1, 3, 8, 64]
        - [1, 3, 8, 68]
        - [1, 3, 8, 128]
        - [1, 3, 8, 132]
        - [1, 3, 8, 256]
        - [1, 3, 8, 260]
      dtype: *vectorised
  - name: channels-factor-8
    downscale_factor: 8
    matrix:
      shape: [[2, 1, 16, 24], [2, 4, 16, 24], [2, 8, 16, 24], [2, 9, 16, 24]]
      dtype: *vectorised
  - name: width-factor-8
    downscale_factor: 8
    matrix:
      shape: [[1, 3, 16, 8], [1, 3, 16, 32], [1, 3, 16, 64], [1, 3, 16, 72]]
      dtype: *vectorised

  # Sizes from real networks, and a total past 2^24.
  - name: full-hd-frame
    shape: [1, 3, 1080, 1920]
    downscale_factor: 4
    matrix: {dtype: [uint8, float16, float32]}
  - name: total-2p24
    shape: [2, 3, 1671, 1689]
    downscale_factor: 3
    matrix: {dtype: [int8, float32]}
