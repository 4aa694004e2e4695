# OpenVINO's defects where an operator's parameters are inputs of the model.

- id: openvino-runtime-bounds-wrap
  target: openvino:device=CPU,params=runtime
  versions: {openvino: "<=2026.5.1"}
  when: {huge_bound: true, expect: ok}
  status: [mismatch, error]
  check: [placement, values]
  message: (?s)Concat node .* shapes are inconsistent
  returned:
    digest: [
      x00b8c5127a, x00e381f064, x033fcfa598, x046b80389d, x06d15ea5ad, x0962edff3d, x0a8dbfbbb4,
      x13fd941435, x14dd3e4eab, x168f0433e1, x19d7f43b0d, x1a79b205f0, x1ac780481d, x1b362556a6,
      x1c4f695ab0, x1d098456dd, x1f9cf54dc9, x23bd131d3d, x24269c4f00, x24b63c9e9a, x2859477da6,
      x2bf9a38220, x2db0ba599c, x307de321ed, x324467076f, x32edb2f7cf, x3b74c6f8ec, x3cad71a479,
      x3cd1adaed9, x3fecf58ea1, x415b750d6a, x41944e12be, x423a2c6406, x429058fe34, x43d1d137da,
      x43d74a1dbd, x449114c3be, x44f8df7798, x47f937f867, x4a054823c1, x4cd37feb93, x5086d3fafc,
      x53a6c572e5, x5693d55449, x5d732659eb, x63b90276f6, x6824db07c2, x68343dad18, x68a644a3d9,
      x68e4bf8fbf, x6a93e06e11, x6d21b74a58, x72355901c4, x76f0ba6997, x7d0debe7ed, x806165c191,
      x81c2107e88, x82510a6ef5, x83b79edb69, x83e3b70253, x84e7a45bd9, x857d6e7996, x8a21c0c750,
      x8c11c1c9c4, x8cdd2c181c, x901674811b, x90a3c7a9e0, x955520cf83, x96fb9bd064, x9862b53e8e,
      x99bb2d6d67, xaac3f96f7d, xb0e20bf1b1, xb10a51bb94, xb462ed7e4d, xb598a74f26, xb5dd1d6cdd,
      xb654c970a1, xb6f9d045d6, xb8874b706c, xb9e56bfb87, xbd8f976419, xbf9c1b0c25, xc06a68991a,
      xc1e7963027, xc3e180d98f, xc66b9669eb, xc9629ed2dd, xca23a6d996, xcc6cfab886, xcdea97bd99,
      xcdf3fbfe5d, xd04388be9c, xd2160ee8a8, xd2720bc114, xd88f798535, xdb1669f34f, xdcbe79180d,
      xdcf18db09b, xdd5d9b4200, xdfe580d2ec, xe08778fbd7, xe471274dcf, xe784a873eb, xe79395eeae,
      xe9a6fe8284, xea46d66ac0, xec2969deb2, xed3c0696eb, xefedceea74, xf1593a69f3, xf19639bb0b,
      xf3887207b0, xf3bf01279d, xf5acfae30f, xf8e00455c3, xf8f5367035, xf8f71b8717, xf9ed4ea94b,
      xfa02d2dd04, xfd61a3c8c2]
  witnesses:
    "openvino==2026.5.1:params=runtime": "slice/bounds[ends=[9223372036854775807],starts=[0]]"
  reason: >-
    An int64 input is cut to 32 bits, where a constant is clamped. So an end of 2^63-1 is read as
    -1, and the slice loses its last element.
  same_cause: openvino-64-bit-narrowed
  limit: true
  url: https://docs.openvino.ai/2024/openvino-workflow/running-inference/inference-devices-and-modes/cpu-device.html

- id: openvino-runtime-invalid-wraps
  target: openvino:device=CPU,params=runtime
  versions: {openvino: "<=2026.5.1"}
  when:
    - {op: [gather_elements, scatter_elements], violation: index_range, indices: [[4294967297], [0]]}
    - {op: [gather_nd, scatter_nd], violation: index_range, indices: [[4294967297]]}
    - {op: [expand, tile], violation: overflow}
    - {op: split, violation: wrong_total, sizes: [[2, 4294967300]]}
  status: accepted_invalid
  check: reject
  witnesses: {"openvino==2026.5.1:params=runtime": "gather_nd/out-of-range[indices=[[4294967297]]]"}
  reason: An int64 input is cut to 32 bits, so an index of 2^32+1, or such a size, passes for 1.
  same_cause: openvino-64-bit-narrowed
  limit: true
  url: https://docs.openvino.ai/2024/openvino-workflow/running-inference/inference-devices-and-modes/cpu-device.html

- id: openvino-runtime-tile-unwritten
  target: openvino:device=CPU,params=runtime
  versions: {openvino: "<=2026.5.1"}
  when: {subject: tile, rank: [4, 5, 9], expect: ok}
  status: mismatch
  check: [placement, values]
  diagnosis: output_unwritten
  returned: {where: everywhere, fill: poison}
  witnesses: {"openvino==2026.5.1:params=runtime": "tile/rank-4[reps=[1,2,3,2]]"}
  reason: >-
    With some repeats on three axes or more, such as [1, 2, 3, 2], Tile leaves its whole output
    unwritten.

- id: openvino-runtime-tile-crashes
  target: openvino:device=CPU,params=runtime
  versions: {openvino: "<=2026.5.1"}
  when:
    - {op: tile, rank: 0}
    - {op: tile, violation: negative}
  status: crash
  cause: SIGSEGV
  witnesses: {"openvino==2026.5.1:params=runtime": tile/scalar}
  reason: Tile of a scalar, or with two negative repeats, ends the process.

- id: openvino-runtime-expand-shares-kernel
  target: openvino:device=CPU,params=runtime
  versions: {openvino: "<=2026.5.1"}
  when: {op: expand+expand}
  status: mismatch
  check: [placement, values]
  diagnosis: [tail_wrong, output_unwritten]
  returned: {fill: poison}
  witnesses: {"openvino==2026.5.1:params=runtime": graphs_fused/beside-expands}
  reason: >-
    A Broadcast to rank 7 or more, in a model that has one of a lower rank too, writes only part of
    its output.

- id: openvino-runtime-expand-no-sizes
  target: openvino:device=CPU,params=runtime
  versions: {openvino: "<=2026.5.1"}
  when: {op: expand, sizes: [[]]}
  status: error
  check: placement
  message: target_shape has smaller rank 0 than arg shape 1
  witnesses: {"openvino==2026.5.1:params=runtime": "expand/two-way[sizes=[]]"}
  reason: >-
    A bidirectional Broadcast is rewritten to a product with ones, which fails on an empty shape.
  same_cause: openvino-expand-to-empty

- id: openvino-runtime-expand-float8
  target: openvino:device=CPU,params=runtime
  versions: {openvino: "<=2026.5.1"}
  when: {op: expand, dtype: [float8_e4m3fn, float8_e5m2]}
  status: error
  check: placement
  message: (?s)Multiply node .*unsupported src_prc
  witnesses: {"openvino==2026.5.1:params=runtime": "expand/dtypes[dtype=float8_e5m2]"}
  reason: The product with ones that a bidirectional Broadcast becomes has no kernel for float8.
  same_cause: openvino-expand-to-empty

- id: openvino-runtime-expand-denormals
  target: openvino:device=CPU,params=runtime
  versions: {openvino: "<=2026.5.1"}
  when: {op: expand, dtype: bfloat16}
  status: mismatch
  check: values
  diagnosis: denormals_flushed
  returned: {changed: denormal_to_zero}
  witnesses: {"openvino==2026.5.1:params=runtime": "expand/dtypes[dtype=bfloat16]"}
  reason: >-
    The product with ones that a bidirectional Broadcast becomes flushes bfloat16 denormals to zero.
  same_cause: openvino-expand-to-empty

- id: openvino-runtime-reshape-unchecked
  target: openvino:device=CPU,params=runtime
  versions: {openvino: "<=2026.5.1"}
  when: {op: reshape, violation: wrong_total}
  status: accepted_invalid
  check: reject
  witnesses: {"openvino==2026.5.1:params=runtime": reshape/reject-more}
  reason: Reshape changes a size that does not fit, so [3, 4] to [13] gives [12].

- id: openvino-runtime-b2s-crops-unchecked
  target: openvino:device=CPU,params=runtime
  versions: {openvino: "<=2026.5.1"}
  when: {op: batch_to_space, violation: [negative, over_crop], rank: 3}
  status: accepted_invalid
  check: reject
  witnesses: {"openvino==2026.5.1:params=runtime": "reject_batch/b2s-negative-rank-3[layout=NHWC]"}
  reason: At rank 3, negative crops pad, and crops that take more than there is leave nothing.

- id: openvino-runtime-empty-indivisible
  target: openvino:device=CPU,params=runtime
  versions: {openvino: "<=2026.5.1"}
  when: {subject: [space_to_batch, batch_to_space], empty: true}
  status: error
  check: placement
  stage: run
  message: 'Dimension value: \[ 0, 0\] must be a multiple of divisor'
  witnesses: {"openvino==2026.5.1:params=runtime": "batch_to_space/empty-batch[layout=NHWC]"}
  reason: At run time a size of 0 is refused as no multiple of the block.
  same_cause: openvino-dynamic-empty-indivisible
