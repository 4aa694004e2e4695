# Calls that pixel_shuffle, pixel_unshuffle and channel_shuffle must refuse. Each breaks one
# validity rule, and where it can, in a way that a lazy check lets through.
expect: reject
cases:
  # The channels, at axis -3, must divide by the factor's square.
  - name: shuffle-channels
    op: pixel_shuffle
    shape: [1, 6, 2, 2]
    matrix: {upscale_factor: [2, 3]}
  - {name: shuffle-channels-too-few, op: pixel_shuffle, shape: [1, 2, 4, 4], upscale_factor: 2}
  - {name: shuffle-channels-one-over, op: pixel_shuffle, shape: [2, 10, 2, 3], upscale_factor: 3}
  - {name: shuffle-channels-rank-3, op: pixel_shuffle, shape: [6, 4, 4], upscale_factor: 2}
  - {name: shuffle-channels-rank-5, op: pixel_shuffle, shape: [1, 4, 6, 2, 2], upscale_factor: 2}
  - {name: shuffle-channels-empty, op: pixel_shuffle, shape: [0, 6, 2, 2], upscale_factor: 2}
  - name: shuffle-channels-int8
    op: pixel_shuffle
    shape: [1, 7, 2, 2]
    upscale_factor: 2
    dtype: int8
  - {name: shuffle-factor-65536, op: pixel_shuffle, shape: [1, 4, 1, 1], upscale_factor: 65536}

  # Height and width must each divide, even where the element count does.
  - {name: unshuffle-height, op: pixel_unshuffle, shape: [1, 2, 3, 4], downscale_factor: 2}
  - {name: unshuffle-width, op: pixel_unshuffle, shape: [1, 2, 4, 3], downscale_factor: 2}
  - {name: unshuffle-both, op: pixel_unshuffle, shape: [2, 9, 4, 5], downscale_factor: 3}
  - name: unshuffle-smaller-than-factor
    op: pixel_unshuffle
    shape: [1, 4, 2, 8]
    downscale_factor: 4
  - {name: unshuffle-rank-3-height, op: pixel_unshuffle, shape: [2, 3, 4], downscale_factor: 2}
  - {name: unshuffle-rank-5-width, op: pixel_unshuffle, shape: [1, 2, 2, 4, 3], downscale_factor: 2}
  - {name: unshuffle-empty, op: pixel_unshuffle, shape: [0, 2, 3, 4], downscale_factor: 2}
  - name: unshuffle-int8
    op: pixel_unshuffle
    shape: [1, 2, 4, 5]
    downscale_factor: 2
    dtype: int8

  # The channels, at axis 1, must divide into the groups.
  - {name: groups-channels, op: channel_shuffle, shape: [1, 6, 4, 4], matrix: {groups: [4, 5, 12]}}
  - {name: groups-channels-rank-3, op: channel_shuffle, shape: [2, 5, 4], groups: 2}
  - {name: groups-channels-rank-5, op: channel_shuffle, shape: [2, 3, 4, 2, 2], groups: 2}
  - {name: groups-channels-empty, op: channel_shuffle, shape: [0, 5, 2, 2], groups: 2}
  - {name: groups-channels-int8, op: channel_shuffle, shape: [1, 7, 2, 2], groups: 2, dtype: int8}

  # pixel_shuffle: a parameter below 1, on sizes that its square and its magnitude divide; then too
  # few axes.
  - name: shuffle-below-1
    op: pixel_shuffle
    shape: [1, 4, 2, 4]
    matrix: {upscale_factor: [0, -1, -2]}
  - {name: shuffle-0-empty, op: pixel_shuffle, shape: [0, 4, 2, 2], upscale_factor: 0}
  - {name: shuffle-rank-2, op: pixel_shuffle, shape: [4, 4], matrix: {upscale_factor: [1, 2]}}
  - {name: shuffle-rank-1, op: pixel_shuffle, shape: [4], upscale_factor: 2}
  - {name: shuffle-rank-0, op: pixel_shuffle, shape: [], upscale_factor: 2}

  # pixel_unshuffle: a parameter below 1, on sizes that its square and its magnitude divide; then
  # too few axes.
  - name: unshuffle-below-1
    op: pixel_unshuffle
    shape: [1, 4, 2, 4]
    matrix: {downscale_factor: [0, -1, -2]}
  - {name: unshuffle-0-empty, op: pixel_unshuffle, shape: [0, 4, 2, 2], downscale_factor: 0}
  - {name: unshuffle-rank-2, op: pixel_unshuffle, shape: [4, 4], matrix: {downscale_factor: [1, 2]}}
  - {name: unshuffle-rank-1, op: pixel_unshuffle, shape: [4], downscale_factor: 2}
  - {name: unshuffle-rank-0, op: pixel_unshuffle, shape: [], downscale_factor: 2}

  # channel_shuffle: a parameter below 1, on sizes that its square and its magnitude divide; then
  # too few axes.
  - {name: groups-below-1, op: channel_shuffle, shape: [1, 4, 2, 4], matrix: {groups: [0, -1, -2]}}
  - {name: groups-0-empty, op: channel_shuffle, shape: [0, 4, 2, 2], groups: 0}
  - {name: groups-rank-2, op: channel_shuffle, shape: [4, 4], matrix: {groups: [1, 2]}}
  - {name: groups-rank-1, op: channel_shuffle, shape: [4], groups: 2}
  - {name: groups-rank-0, op: channel_shuffle, shape: [], groups: 2}
