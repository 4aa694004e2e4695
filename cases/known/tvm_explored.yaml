# What `opconform explore` found in TVM.
- id: tvm-pad-float8-minus-zero
  target: tvm
  versions: &tested {apache-tvm: "<=0.27.0.post1"}
  when: {op: pad, dtype: float8_e5m2, constant_values: -0.0}
  status: mismatch
  check: [placement, values]
  diagnosis: wrong_fill
  returned: {where: padding, changed: minus_zero_to_zero}
  witnesses: {tvm==0.27.0.post1: witnesses_tvm/pad-e5m2-minus-zero}
  reason: A float8 constant loses its special values in pad too, so a fill of -0.0 becomes 0.0.
  same_cause: tvm-float8-fill-misencoded

- id: tvm-pad-e5m2fnuz-fill-halved
  target: tvm
  versions: *tested
  when: {op: pad, dtype: float8_e5m2fnuz, nonzero_fill: true}
  status: mismatch
  check: [placement, values]
  diagnosis: wrong_fill
  returned: {where: padding, fill: 0.5}
  witnesses: {tvm==0.27.0.post1: witnesses_tvm/pad-e5m2fnuz-one}
  reason: A float8_e5m2fnuz fill gets the wrong exponent bias too, so 1 becomes 0.5.
  same_cause: tvm-float8-fill-misencoded

- id: tvm-scatter-nd-unsigned-bounds
  target: tvm:api=topi
  versions: *tested
  when: {op: scatter_nd+border_pad, index_dtype: [uint32, uint64]}
  status: error
  stage: compile
  message: cannot make uint from negative value -\d
  witnesses: {tvm==0.27.0.post1: witnesses_tvm/unsigned-scatter-then-reflect}
  reason: >-
    scatter_nd computes its offsets in the indices' unsigned type. If a reflect_pad in the same kernel
    reads the result, the compiler casts a negative bound of those reads to that type, and raises.

- id: tvm-relax-empty-slice-of-empty
  target: tvm:api=relax
  versions: *tested
  when: {op: slice, empty: true}
  status: error
  stage: compile
  message: Var [gl]v\d* is not defined
  witnesses:
    "tvm==0.27.0.post1:api=relax": witnesses_tvm/empty-slice-of-empty
    "tvm==0.27.0.post1:from=tflite": witnesses_tvm/empty-slice-of-empty
  reason: >-
    A slice of [3, 0] to [0, 0] is rewritten to a reshape, which reads a size of 0 as "copy this
    axis". The result then has another type, and its users are left with an undefined variable.
  same_cause: tvm-relax-empty-transpose
