# What `opconform explore` found in tf.lite.TFLiteConverter.
- id: tflite-converter-uint8-output-feeds-int8-operator
  target: "*:converter=tflite"
  versions: &tested {tensorflow: "<=2.22.1"}
  when: {op: reshape+expand, dtype: uint8, quantised: true, branches: true}
  status: mismatch
  check: [placement, values]
  returned: {digest: [x652cb2b737, x7854733797]}
  witnesses: {"litert==2.4.1:from=tensorflow": witnesses_kernels/uint8-input-returned-and-reshaped}
  url: &util https://github.com/tensorflow/tensorflow/blob/master/tensorflow/lite/python/util.py
  reason: >-
    Where a uint8 input is also an output, the converter merges its two QUANTIZE operators and gives
    the uint8 result to the input's other users. They read it as int8, so their values are off by 128.

- id: tflite-converter-drops-dequantize-of-uint8
  target: "*:converter=tflite"
  versions: *tested
  when: {op: dequantize, dtype: uint8}
  status: mismatch
  check: [placement, values]
  diagnosis: wrong_dtype
  returned: {dtype: uint8, values: other}
  witnesses: {"litert==2.4.1:from=tensorflow": witnesses_kernels/uint8-input-only-dequantised}
  same_cause: tflite-converter-uint8-output-feeds-int8-operator
  url: *util
  reason: >-
    The converter removes a QUANTIZE and the DEQUANTIZE of an output as if the first took floats.
    After a uint8 input, the float32 output is then the stored bytes. With int8 it is right.

- id: tflite-converter-range-reaches-other-branch
  target: "*:converter=tflite"
  versions: *tested
  when: {op: tile+slice+quantize+dequantize+quantize+dequantize, branches: true}
  status: mismatch
  check: [placement, values]
  returned: {digest: [x67c9c4310b, xef96d9853a]}
  witnesses: {"litert==2.4.1:from=tensorflow": witnesses_kernels/branches-with-two-ranges}
  reason: >-
    The converter moves one branch's FakeQuant up to a value that two branches share, and drops the
    other branch's own. That branch is then clamped to the wrong range, so 200 becomes 63.75.

- id: tflite-converter-minus-zero-constant
  target: "*:converter=tflite"
  versions: *tested
  when: {op: pad, constant_values: -0.0}
  status: mismatch
  check: [placement, values]
  diagnosis: wrong_fill
  returned: {where: padding, changed: minus_zero_to_zero}
  witnesses:
    "litert==2.4.1:from=tensorflow,kernels=reference": "pad/fill-float32[constant_values=-0.0]"
  reason: The converter writes a fill of -0.0 as 0.0. TensorFlow's graph holds it with its sign.

- id: tflite-converter-shared-reshape-between-transposes
  target: "*:converter=tflite"
  versions: *tested
  when: {op: transpose+reshape+transpose+relu, branches: true}
  status: error
  stage: convert
  message: "operand #0 does not dominate this use"
  witnesses: {"litert==2.4.1:from=tensorflow": witnesses_kernels/shared-reshape-between-transposes}
  reason: >-
    The converter rewrites a reshape between two transposes although it has another user, and then
    rejects its own result.
