# channel_shuffle: full cross products of what the default suite only samples.
op: channel_shuffle
cases:
  # Every dtype at every rank.
  - name: ranks
    matrix:
      shape: [[3, 24, 7], [3, 24, 2, 7], [3, 24, 2, 1, 5], [2, 24, 2, 3, 1, 2]]
      groups: [1, 2, 3, 4, 8, 24]
      dtype: &every-dtype
        [bool, int8, uint8, int16, uint16, int32, uint32, int64, uint64, float16, bfloat16, float32,
         float64, float8_e4m3fn, float8_e5m2, complex64, complex128, float8_e4m3fnuz,
         float8_e5m2fnuz, float8_e4m3b11fnuz, float8_e4m3, float8_e3m4]

  # Channels in a group on both sides of each vector width.
  - name: groups-2
    groups: 2
    matrix:
      shape:
        - [2, 4, 3, 3]
        - [2, 14, 3, 3]
        - [2, 16, 3, 3]
        - [2, 18, 3, 3]
        - [2, 30, 3, 3]
        - [2, 32, 3, 3]
        - [2, 34, 3, 3]
        - [2, 64, 3, 3]
        - [2, 66, 3, 3]
        - [2, 128, 3, 3]
        - [2, 130, 3, 3]
      dtype: &vectorised [int8, uint8, float16, bfloat16, int32, float32, float64]
  - name: groups-3
    groups: 3
    matrix:
      shape:
        - [2, 6, 3, 3]
        - [2, 21, 3, 3]
        - [2, 24, 3, 3]
        - [2, 27, 3, 3]
        - [2, 45, 3, 3]
        - [2, 48, 3, 3]
        - [2, 51, 3, 3]
        - [2, 96, 3, 3]
        - [2, 99, 3, 3]
        - [2, 192, 3, 3]
        - [2, 195, 3, 3]
      dtype: *vectorised
  - name: groups-4
    groups: 4
    matrix:
      shape:
        - [2, 8, 3, 3]
        - [2, 28, 3, 3]
        - [2, 32, 3, 3]
        - [2, 36, 3, 3]
        - [2, 60, 3, 3]
        - [2, 64, 3, 3]
        - [2, 68, 3, 3]
        - [2, 128, 3, 3]
        - [2, 132, 3, 3]
        - [2, 256, 3, 3]
        - [2, 260, 3, 3]
      dtype: *vectorised
  - name: groups-5
    groups: 5
    matrix:
      shape:
        - [2, 10, 3, 3]
        - [2, 35, 3, 3]
        - [2, 40, 3, 3]
        - [2, 45, 3, 3]
        - [2, 75, 3, 3]
        - [2, 80, 3, 3]
        - [2, 85, 3, 3]
        - [2, 160, 3, 3]
        - [2, 165, 3, 3]
        - [2, 320, 3, 3]
        - [2, 325, 3, 3]
      dtype: *vectorised
  - name: groups-8
    groups: 8
    matrix:
      shape:
        - [2, 16, 3, 3]
        - [2, 56, 3, 3]
        - [2, 64, 3, 3]
        - [2, 72, 3, 3]
        - [2, 120, 3, 3]
        - [2, 128, 3, 3]
        - [2, 136, 3, 3]
        - [2, 256, 3, 3]
        - [2, 264, 3, 3]
        - [2, 512, 3, 3]
        - [2, 520, 3, 3]
      dtype: *vectorised

  # A total past 2^24.
  - {name: total-2p24, shape: [2, 27, 557, 563], matrix: {dtype: [int8, float32], groups: [3, 9]}}
