# Values that TVM's TFLite frontend changes without a word.
- id: tvm-tflite-resize-ties-to-even
  target: tvm:format=tflite
  versions: &tested {apache-tvm: "<=0.27.0.post1"}
  when: {op: resize_nearest, coordinates: align_corners}
  status: mismatch
  check: [placement, values]
  diagnosis: wrong_mode
  returned: {used: round_prefer_floor}
  witnesses: {"tvm==0.27.0.post1:from=tflite": witnesses_tvm/align-corners-tie-nhwc}
  reason: >-
    With align_corners, TFLite takes the later of two pixels that are equally near. The frontend
    leaves the rounding to TOPI, which takes the even one. So [1, 2] grows to [1, 1, 2], not [1, 2, 2].

- id: tvm-tflite-pad-fill-through-float64
  target: tvm:format=tflite
  versions: *tested
  when: {op: pad, dtype: int64, constant_values: 9007199254740993}
  status: mismatch
  check: [placement, values]
  diagnosis: wrong_fill
  returned: {where: padding, fill: 9007199254740992}
  witnesses: {"tvm==0.27.0.post1:from=tflite": "pad/fill-int64[constant_values=9007199254740993]"}
  reason: >-
    The frontend gives PADV2's fill to Relax's pad, which holds it as a float64. So an int64 fill of
    2^53+1 becomes 2^53.
