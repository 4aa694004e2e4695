# OpenVINO's defects in the pads, repeats, gathers, scatters and resizes.

# Pads

- id: openvino-pad-fill-minus-zero
  target: openvino:device=CPU
  versions: {openvino: "<=2026.5.1"}
  when: {subject: pad, kind: float, constant_values: [0.0, -0.0]}
  status: mismatch
  check: [placement, values]
  diagnosis: wrong_fill
  returned: {where: padding, changed: minus_zero_to_zero}
  witnesses: {openvino==2026.5.1: "pad/fill-float32[constant_values=-0.0]"}
  reason: A fill of -0.0 becomes 0, be it given as an array or as a Constant.
  same_cause: openvino-pad-fill-through-float32

- id: openvino-pad-fill-through-float32
  target: openvino:device=CPU
  versions: {openvino: "<=2026.5.1"}
  when: {op: pad, dtype: [int32, uint32], nonzero_fill: true}
  status: mismatch
  check: [placement, values]
  diagnosis: wrong_fill
  returned: {where: padding, fill: [16777216, 2147483648]}
  witnesses: {openvino==2026.5.1: "pad/fill-int32[constant_values=16777217]"}
  reason: Pad holds its fill as a float32, so an int32 fill of 16777217 becomes 16777216.

- id: openvino-pad-fill-narrowed
  target: openvino:device=CPU
  versions: {openvino: "<=2026.5.1"}
  when:
    - {op: pad, dtype: [int64, uint64, float64], nonzero_fill: true}
    - {op: pad, dtype: float64, constant_values: -0.0}
  status: mismatch
  check: [placement, values]
  diagnosis: [wrong_fill, unexplained]
  returned:
    digest: [
      x0f9ca762fd, x31e5d96359, x4bae437980, x65678fe601, x7639f04f88, x8b6edfa6af, xa07054569c,
      xe12f71c5a4,
    ]
  witnesses: {openvino==2026.5.1: "pad/fill-float64[constant_values=0.1]"}
  reason: The fill of a 64-bit tensor passes through 32 bits, as its other values do.
  same_cause: openvino-64-bit-narrowed
  limit: true
  url: https://docs.openvino.ai/2024/openvino-workflow/running-inference/inference-devices-and-modes/cpu-device.html

- id: openvino-constant-infinity
  target: openvino:from=native
  versions: {openvino: "<=2026.5.1"}
  when: {op: pad, dtype: [float16, bfloat16], constant_values: [.inf, -.inf]}
  status: error
  stage: build
  message: inf assigned value out of range for b?f16
  witnesses: {openvino==2026.5.1: "pad/fill-float16[constant_values=-inf]"}
  reason: >-
    A float16 or bfloat16 Constant that Python makes from a list refuses an infinity, and `pad`
    makes its fill in that way.

- id: openvino-pad-scalar
  target: openvino:device=CPU
  versions: {openvino: "<=2026.5.1"}
  when: {op: pad, rank: 0, expect: ok}
  status: error
  check: placement
  message: has incorrect number of input/output dimensions|has not compiled executor
  witnesses: {openvino==2026.5.1: pad/scalar}
  reason: Pad is defined for any shape, but a scalar is refused.

- id: openvino-reflect-empty
  target: openvino
  versions: {openvino: "<=2026.5.1"}
  when: {op: border_pad, border: reflect, empty: true, expect: ok}
  status: error
  message: REFLECT padding mode requires
  witnesses: {openvino==2026.5.1: "border_pad/empty[border=reflect,shape=[0,3,4,5]]"}
  reason: A reflection must be narrower than its axis, so no axis may be empty, padded or not.
  limit: true
  url: https://github.com/openvinotoolkit/openvino/blob/master/docs/articles_en/documentation/openvino-ir-format/operation-sets/operation-specs/movement/pad-12.rst

- id: openvino-float8-minus-zero
  target: openvino:device=CPU
  versions: {openvino: "<=2026.5.1"}
  when: {op: [border_pad, scatter_elements, scatter_nd], dtype: [float8_e4m3fn, float8_e5m2]}
  status: mismatch
  check: values
  returned: {changed: minus_zero_to_zero}
  witnesses: {openvino==2026.5.1: "border_pad/dtypes[border=edge,dtype=float8_e5m2]"}
  reason: These kernels get float8 converted to another type and back, which turns -0.0 into 0.
  same_cause: openvino-pad-float8-minus-zero

# Repeats and rolls

- id: openvino-expand-to-empty
  target: openvino:device=CPU
  versions: {openvino: "<=2026.5.1"}
  when: {op: expand, empty: false, empty_output: true}
  status: mismatch
  check: placement
  diagnosis: wrong_shape
  returned: {digest: [x33414cea58, x340f0003d2, xabc0a6851c]}
  witnesses: {openvino==2026.5.1: "expand/to-empty[sizes=[0,1]]"}
  reason: >-
    A bidirectional Broadcast is rewritten to take the greater of two sizes, so [1, 3] with [0, 1]
    gives [1, 3], not [0, 3].

- id: openvino-expand-empty-refused
  target: openvino:device=CPU
  versions: {openvino: "<=2026.5.1"}
  when: {op: expand, empty: true, two_way: true}
  status: error
  check: placement
  message: Input shape dimension equal 0 cannot be broadcasted
  witnesses: {openvino==2026.5.1: "expand/empty[sizes=[1,3]]"}
  reason: The same rewrite asks for a size of 1 where the input has 0, and then refuses it.
  same_cause: openvino-expand-to-empty

- id: openvino-expand-empty-crashes
  target: openvino:device=CPU
  versions: {openvino: "<=2026.5.1"}
  when: {op: expand, empty: true, expect: ok}
  status: crash
  check: placement
  cause: SIGFPE
  witnesses: {openvino==2026.5.1: "expand/empty[sizes=[0,3]]"}
  reason: Broadcast of an empty tensor divides by zero.

- id: openvino-expand-scalar-crashes
  target: openvino:device=CPU
  versions: {openvino: "<=2026.5.1"}
  when: {op: expand, rank: 0, adds_axes: false}
  status: crash
  check: placement
  cause: SIGSEGV
  witnesses: {openvino==2026.5.1: "expand/scalar[sizes=[]]"}
  reason: Broadcast of a scalar to no axes ends the process.

- id: openvino-tile-scalar-unwritten
  target: openvino:device=CPU
  versions: {openvino: "<=2026.5.1"}
  when: {op: tile, rank: 0}
  status: mismatch
  check: [placement, values]
  diagnosis: output_unwritten
  returned: {fill: poison}
  witnesses: {openvino==2026.5.1: tile/scalar}
  reason: Tile of a scalar leaves its output unwritten.

- id: openvino-roll-no-axes-unwritten
  target: openvino:device=CPU
  versions: {openvino: "<=2026.5.1"}
  when: {op: roll, axis_count: 0}
  status: mismatch
  check: [placement, values]
  diagnosis: output_unwritten
  returned: {fill: poison}
  witnesses: {openvino==2026.5.1: roll/no-axes}
  reason: Roll with no axes leaves its output unwritten.
  same_cause: openvino-tile-scalar-unwritten

- id: openvino-roll-shift-narrowed
  target: openvino:device=CPU
  versions: {openvino: "<=2026.5.1"}
  when: {op: roll, huge_shift: true}
  status: mismatch
  check: [placement, values]
  returned:
    digest: [
      x0716bc9d02, x126e82ede3, x229f2cca9e, x37cfe68c77, x39121d7ff8, x57f8569cfd, x690d2ad147,
      xa6ef62a9de,
    ]
  witnesses: {openvino==2026.5.1: "roll/huge[shifts=[2147483649]]"}
  reason: A shift passes through 32 bits, so a greater one rolls by another distance.
  same_cause: openvino-64-bit-narrowed
  limit: true
  url: https://docs.openvino.ai/2024/openvino-workflow/running-inference/inference-devices-and-modes/cpu-device.html

- id: openvino-negative-sizes-unchecked
  target: openvino
  versions: {openvino: "<=2026.5.1"}
  when: {op: [expand, tile, resize_nearest], violation: negative}
  status: accepted_invalid
  check: [reject, inference]
  witnesses: {openvino==2026.5.1: "tile/negative[reps=[-1,2]]"}
  reason: Broadcast, Tile and Interpolate take a negative size or count for 0, or for unknown.

# Gathers and scatters

- id: openvino-gather-reads-past-input
  target: openvino:device=CPU
  versions: {openvino: "<=2026.5.1"}
  cpu: avx2
  when: {op: gather, bits: 8}
  status: mismatch
  check: memory
  diagnosis: out_of_bounds_read
  returned: {where: after}
  witnesses:
    # The first shows it with AVX2, and the second with AVX-512.
    openvino==2026.5.1: [witnesses_onnx/last-byte-gathered, "gather/rows[dtype=uint8,shape=[7,3]]"]
  reason: >-
    Gather reads up to 3 bytes past a shared input of 8-bit elements, which kills the process if the
    input ends a page.

- id: openvino-gather-empty-crashes
  target: openvino:device=CPU
  versions: {openvino: "<=2026.5.1"}
  when: [{op: gather, empty_output: true}, {op: gather, violation: index_range, empty: true}]
  status: crash
  check: [placement, reject]
  cause: SIGFPE
  witnesses: {openvino==2026.5.1: "gather/no-indices[axis=0,indices=[]]"}
  reason: Gather divides by zero where its output is empty.

- id: openvino-empty-slices-unchecked
  target: openvino:device=CPU
  versions: {openvino: "<=2026.5.1"}
  when: {op: [gather_nd, scatter_nd], violation: index_range, empty: true}
  status: accepted_invalid
  check: reject
  witnesses: {openvino==2026.5.1: gather_nd/out-of-range-empty}
  reason: GatherND and ScatterNDUpdate do not check indices whose slices are empty.

- id: openvino-scatter-past-other-axes
  target: openvino
  versions: {openvino: "<=2026.5.1"}
  when: {op: scatter_elements, violation: mismatch}
  status: accepted_invalid
  check: [reject, inference]
  witnesses: {openvino==2026.5.1: scatter_elements/too-many-rows}
  reason: >-
    ScatterElementsUpdate takes indices that are larger than the data on an axis that they do not
    point along.

# Resizes

- id: openvino-resize-int32-through-float32
  target: openvino:device=CPU
  versions: {openvino: "<=2026.5.1"}
  when: {op: resize_nearest, dtype: int32}
  status: mismatch
  check: values
  diagnosis: precision_loss
  returned: {through: float32 (saturating)}
  witnesses: {openvino==2026.5.1: "resize_nearest/dtypes[dtype=int32]"}
  reason: A nearest Interpolate passes int32 through float32, so 16777217 becomes 16777216.

- id: openvino-resize-int64-through-float32
  target: openvino:device=CPU
  versions: {openvino: "<=2026.5.1"}
  when: {op: resize_nearest, dtype: int64}
  status: mismatch
  check: values
  diagnosis: unexplained
  returned:
    digest: [
      x1bca998a57, x1f58e9daf9, x20d5f5057e, x450ccba5f1, x4eaf8aa805, x54d938fa16, x67d1dd0de5,
      x6d54c4ca10, x6fdd9a9ef9, xdbb60729b2, xde4cf3e78f,
    ]
  witnesses: {openvino==2026.5.1: "resize_nearest/dtypes[dtype=int64]"}
  reason: Interpolate's trip through float32, together with the narrowing of 64-bit values.
  same_cause: openvino-resize-int32-through-float32

- id: openvino-split-concat-through-float32
  target: openvino:device=CPU
  versions: {openvino: "<=2026.5.1"}
  when: {op: split+concat, dtype: int32}
  status: mismatch
  check: values
  diagnosis: precision_loss
  returned: {through: float32 (saturating)}
  witnesses: {openvino==2026.5.1: graphs_spelt/resize-by-split-int32}
  reason: >-
    A Split whose pieces are each joined twice is rewritten to an Interpolate, which passes int32
    through float32.
  same_cause: openvino-resize-int32-through-float32

- id: openvino-split-concat-wide-pieces
  target: openvino:device=CPU
  versions: {openvino: "<=2026.5.1"}
  when: {op: split+concat}
  status: mismatch
  check: [placement, values]
  diagnosis: unexplained
  returned: {digest: [x7fd3f19ad3, x9bdcf1f374]}
  witnesses: {"openvino==2026.5.1:shapes=dynamic": graphs_spelt/wide-pieces-doubled}
  reason: >-
    Where it does not know the axis's size, the rewrite of a Split and a Concat to an Interpolate
    takes each piece to be one element wide. So 1 2 1 2 3 4 3 4 comes back as 1 1 2 2 3 3 4 4.

- id: openvino-resize-bfloat16-denormals
  target: openvino:device=CPU
  versions: {openvino: "<=2026.5.1"}
  cpu: avx512f
  when: {op: resize_nearest, dtype: bfloat16}
  status: mismatch
  check: values
  diagnosis: denormals_flushed
  returned: {changed: denormal_to_zero}
  witnesses: {openvino==2026.5.1: "resize_nearest/dtypes[dtype=bfloat16]"}
  reason: A nearest Interpolate flushes bfloat16 denormals to zero.
  same_cause: openvino-resize-int32-through-float32

- id: openvino-resize-unchecked
  target: openvino
  versions: {openvino: "<=2026.5.1"}
  when: {op: resize_nearest, violation: [length, empty_axis]}
  status: accepted_invalid
  check: [reject, inference]
  witnesses: {openvino==2026.5.1: "resize_nearest/empty-axis[layout=NCHW]"}
  reason: >-
    Interpolate ignores sizes beyond its axes, and enlarges an empty axis to an output that nothing
    writes.

- id: openvino-slice-backward-stride-past-int32
  target: openvino
  versions: {openvino: "<=2026.5.1"}
  when: {op: slice, backward: true, strided: true, huge_bound: true, clamped: false, expect: ok}
  status: crash
  cause: SIGFPE
  witnesses: {openvino==2026.5.1: slice/stride-past-int32-backward}
  reason: A Slice whose step is below the least int32, such as -2^32-1, divides by zero.

# Seen in 2023.0 alone

- id: openvino-nothing-to-move-unwritten
  target: openvino:device=CPU
  versions: {openvino: "<=2023.0.2"}
  when: [{op: flip, axis_count: 0}, {op: transpose, rank: [0, 1]}]
  status: mismatch
  check: [placement, values]
  diagnosis: output_unwritten
  returned: {fill: poison, where: everywhere}
  witnesses: {openvino==2023.0.2: [flip/mixed-20, transpose/vector]}
  reason: A Reverse of no axes, or a Transpose of fewer than two, leaves its output unwritten.
  same_cause: openvino-tile-scalar-unwritten

- id: openvino-reverse-64-bit
  target: openvino:device=CPU
  versions: {openvino: "<=2023.0.2"}
  when: {op: flip, dtype: [int64, uint64]}
  status: error
  check: placement
  message: "Cannot find blob with name: Reverse"
  witnesses: {openvino==2023.0.2: "flip/dtypes[axes=[1],dtype=int64]"}
  reason: A model that ends in a Reverse of 64-bit integers loses its output's name.

- id: openvino-slice-huge-stride-crashes
  target: openvino:device=CPU
  versions: {openvino: "<=2023.0.2"}
  when: {op: slice, backward: true, huge_bound: true}
  status: crash
  check: placement
  stage: compile
  cause: SIGFPE
  witnesses: {openvino==2023.0.2: slice/stride-past-int32-backward}
  reason: A Slice with a stride below -2^31 ends the process.
  same_cause: openvino-slice-backward-stride-past-int32
