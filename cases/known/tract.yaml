- id: tract-s2d-mode-ignored
  target: tract
  versions: {tract: "<=0.23.9"}
  when:
    - {subject: pixel_unshuffle, empty: false}
    - {subject: space_to_depth, mode: CRD, empty: false}
    - {op: [depth_to_space+space_to_depth, pixel_shuffle+pixel_unshuffle]}
  status: mismatch
  returned: {used: DCR, step: [space_to_depth, pixel_unshuffle]}
  witnesses: {tract==0.23.9: "pixel_unshuffle/aligned-factor-4[dtype=int8]"}
  limit: true
  url: https://github.com/sonos/tract/blob/main/onnx/src/model.rs
  reason: >-
    tract says that it is tested only with opsets 9 to 18. It still loads opset 28, ignores the
    `mode` that SpaceToDepth has there, and computes DCR.

- id: tract-resize-through-float32
  target: tract
  versions: {tract: "<=0.23.9"}
  when: {op: resize_nearest, dtype: [int32, int64, uint32, uint64, float64]}
  status: mismatch
  returned:
    - {through: float32 (saturating)}
    - digest:
        [x24e1e705b9, x2b8c478aca, x3a49bef329, x4e619caf94, x6cabc8b523, xaa7277154e, xc90d05dfe6,
         xd44dbead75]
  witnesses: {tract==0.23.9: resize_nearest/mixed-04}
  reason: Resize casts every dtype to float32 and back, so wider values are rounded.

- id: tract-resize-minus-zero
  target: tract
  versions: {tract: "<=0.23.9"}
  when: {subject: resize_nearest, kind: float}
  status: mismatch
  returned: {changed: minus_zero_to_zero}
  witnesses: {tract==0.23.9: resize_nearest/mixed-42}
  reason: A nearest resize turns -0.0 into 0.0.
  same_cause: tract-resize-through-float32

- id: tract-resize-empty-panics
  target: tract
  versions: {tract: "<=0.23.9"}
  when: {op: resize_nearest, empty: true, expect: ok}
  status: crash
  cause: SIGABRT
  message: 'non-unwinding panic'
  witnesses: {tract==0.23.9: "resize_nearest/empty-nhwc[shape=[0,3,4,2]]"}
  reason: Resize of a tensor with no batch or no channels panics, which aborts the process.

- id: tract-pad-crop-panics
  target: tract
  versions: {tract: "<=0.23.9"}
  when:
    op: [dequantize+pad+quantize, pad, pad+conv2d, pad+pad, transpose+pad, transpose+pad+transpose]
    negative_width: true
    expect: ok
  status: crash
  cause: SIGABRT
  message: 'non-unwinding panic'
  witnesses: {tract==0.23.9: pad/mixed-23}
  url: https://onnx.ai/onnx/operators/onnx__Pad.html
  reason: A negative width of Pad is read as unsigned. The panic that follows aborts the process.

- id: tract-crop-merged-into-conv
  target: tract
  versions: {tract: "<=0.23.9"}
  when: {op: pad+conv2d, negative_width: true}
  status: mismatch
  returned: {digest: [x27fd29013d, x298e0755d9]}
  witnesses: {tract==0.23.9: graphs_fused/crop-padded-conv}
  url: https://onnx.ai/onnx/operators/onnx__Pad.html
  reason: >-
    A Pad that crops is merged with a convolution's own padding, which then holds the cropped values
    and not zeros.

- id: tract-gather-nd-negative-index
  target: tract
  versions: {tract: "<=0.23.9"}
  when: {op: gather_nd, negative_index: true, expect: ok}
  status: [crash, error]
  cause: [SIGABRT, TractError]
  message: 'non-unwinding panic|Condition failed: `start <= end`'
  url: https://onnx.ai/onnx/operators/onnx__GatherND.html
  witnesses: {tract==0.23.9: gather_nd/batched-negative}
  reason: GatherND reads a negative index as unsigned, and panics or fails to optimise.

- id: tract-scatter-nd-negative-index
  target: tract
  versions: {tract: "<=0.23.9"}
  when: {op: scatter_nd, negative_index: true, expect: ok}
  status: error
  message: 'ScatterND index -\d+ out of bounds'
  witnesses: {tract==0.23.9: "scatter_nd/negative[index_dtype=int32,indices=[[-1]]]"}
  url: https://onnx.ai/onnx/operators/onnx__ScatterND.html
  reason: ScatterND refuses a negative index, which ONNX counts from the end.

- id: tract-negative-index-at-run-time
  target: tract:params=runtime
  versions: {tract: "<=0.23.9"}
  when: {op: [gather_nd, scatter_nd]}
  status: [crash, error]
  check: other_parameters
  cause: [SIGABRT, TractError]
  message: 'non-unwinding panic|ScatterND index -\d+ out of bounds'
  witnesses: {"tract==0.23.9:params=runtime": scatter_nd/mixed-02}
  same_cause: tract-gather-nd-negative-index
  url: https://onnx.ai/onnx/operators/onnx__GatherND.html
  reason: GatherND panics on a negative index, and ScatterND refuses one, in a later call too.

- id: tract-slice-extreme-end
  target: tract
  versions: {tract: "<=0.23.9"}
  when: {op: slice, huge_bound: true, empty_output: true}
  status: mismatch
  returned: {shape: [[1], [2], [3], [4], [5]]}
  witnesses: {tract==0.23.9: "slice/bounds-backward[ends=[9223372036854775807],starts=[0]]"}
  url: https://onnx.ai/onnx/operators/onnx__Slice.html
  reason: An end of 2^63-1 or -2^63 is taken for an open end, whichever way the stride goes.

- id: tract-slice-backward-before-axis
  target: tract
  versions: {tract: "<=0.23.9"}
  when: {op: slice, starts_before_axis: true}
  status: mismatch
  returned: {shape: [[0]]}
  witnesses: {tract==0.23.9: "slice/bounds-backward[ends=[-6],starts=[-9]]"}
  same_cause: tract-slice-extreme-end
  url: https://onnx.ai/onnx/operators/onnx__Slice.html
  reason: A backward slice from before its axis is empty. ONNX clamps it to the first element.

- id: tract-slice-cut-to-32-bits
  target: tract
  versions: {tract: "<=0.23.9"}
  when: {op: slice, huge_bound: true}
  status: mismatch
  returned: {shape: [[2, 0], [2, 2], [2, 4], [2, 5], [2, 6]]}
  witnesses: {tract==0.23.9: "slice/huge-stride[strides=[4294967297]]"}
  url: https://onnx.ai/onnx/operators/onnx__Slice.html
  reason: A slice's start and stride are cut to their low 32 bits.

- id: tract-slice-empty-refused
  target: tract
  versions: {tract: "<=0.23.9"}
  when: {op: slice, empty_output: true, expect: ok}
  status: error
  message: 'Condition failed: `(start <= end|end <= len)'
  witnesses: {tract==0.23.9: "slice/bounds[ends=[0],starts=[2]]"}
  url: https://onnx.ai/onnx/operators/onnx__Slice.html
  reason: Some slices that start beyond their end are refused. They should be empty.

- id: tract-strided-slice-merged-into-conv
  target: tract
  versions: {tract: "<=0.23.9"}
  when: {op: conv2d+slice, strided: true}
  status: mismatch
  returned: {used: off_by_one, step: slice}
  witnesses: {tract==0.23.9: "graphs_fused/conv-strided-slice[starts=[1,0]]"}
  reason: A strided slice after a convolution loses its start, and so takes the wrong rows.

- id: tract-requantize-other-dtype
  target: tract
  versions: {tract: "<=0.23.9"}
  when:
    op:
      [dequantize+depth_to_space+quantize, dequantize+reshape+quantize,
       dequantize+space_to_depth+quantize, dequantize+transpose+quantize]
    converts: true
  status: error
  message: 'Trying to substitute a [\d,]+[UI]8 by'
  witnesses: {tract==0.23.9: graphs_quantised/reshape-other-dtype}
  reason: >-
    The optimiser replaces DequantizeLinear and QuantizeLinear around a data movement with a table
    of the input's type, and fails if the output has the other 8-bit type.

- id: tract-requantize-expand
  target: tract
  versions: {tract: "<=0.23.9"}
  when: {op: dequantize+expand+quantize}
  status: error
  message: 'Broadcasting 256,F32'
  witnesses: {tract==0.23.9: graphs_quantised/expand}
  reason: >-
    Between DequantizeLinear and QuantizeLinear, the optimiser applies Expand to its table of 256
    values, and fails.

- id: tract-scalar-indices-hang
  target: tract
  versions: {tract: "<=0.23.9"}
  when: {op: gather_nd, violation: rank, index_rank: 0}
  status: timeout
  witnesses: {tract==0.23.9: gather_nd/scalar-index}
  reason: With scalar indices, GatherND's analysis never ends, and takes more and more memory.

- id: tract-negative-tile-hangs
  target: tract
  versions: {tract: "<=0.23.9"}
  when: {op: tile, violation: negative, empty: true}
  status: timeout
  witnesses: {tract==0.23.9: tile/negative-on-empty}
  reason: A negative count is read as unsigned, so Tile of an empty tensor never ends.

- id: tract-repeated-axis-hangs
  target: tract
  versions: {tract: "<=0.23.9"}
  when: {op: transpose, violation: permutation}
  status: timeout
  witnesses: {tract==0.23.9: transpose/repeated-axis-empty}
  reason: Transpose with a repeated axis never ends.

- id: tract-invalid-model-panics
  target: tract
  versions: {tract: "<=0.23.9"}
  when:
    - {op: border_pad, violation: empty_axis}
    - {op: [depth_to_space, pixel_shuffle, pixel_unshuffle, space_to_depth], violation: block_below_1}
    - {op: [expand, tile], violation: negative}
    - {op: gather, violation: index_range}
    - {op: [gather_elements, gather_nd], violation: [index_range, mismatch]}
    - {op: pad, violation: over_crop}
    - {op: resize_nearest, violation: [empty_axis, negative]}
    - {op: scatter_elements, violation: [axis, index_range, mismatch]}
    - {op: scatter_nd, violation: [mismatch, rank]}
    - {op: slice, violation: zero_stride}
    - {op: split, violation: axis}
    - {op: transpose, violation: permutation}
  status: crash
  cause: SIGABRT
  message: 'non-unwinding panic'
  witnesses: {tract==0.23.9: "tile/negative[reps=[-1,2]]"}
  reason: >-
    Where a check is missing, an invalid model or index makes tract panic. Its C API does not catch
    the panic, so the whole process aborts.

- id: tract-sizes-wrap
  target: tract
  versions: {tract: "<=0.23.9"}
  when:
    - {op: [expand, tile], violation: overflow}
    - {op: reshape, violation: wrong_total}
  status: accepted_invalid
  witnesses: {tract==0.23.9: tile/overflow}
  reason: Sizes that overflow wrap round, and give a small tensor.

- id: tract-split-total-unchecked
  target: tract
  versions: {tract: "<=0.23.9"}
  when: {op: split, violation: wrong_total}
  status: accepted_invalid
  witnesses: {tract==0.23.9: "split/one-output-wrong-total[sizes=[5]]"}
  reason: Split accepts sizes that add up to less than the axis.

- id: tract-index-unchecked
  target: tract
  versions: {tract: "<=0.23.9"}
  when: {op: [gather, gather_nd], violation: index_range}
  status: accepted_invalid
  witnesses: {tract==0.23.9: gather/out-of-range-empty}
  reason: An index is not checked if the slices are empty, and GatherND cuts one to 32 bits.

- id: tract-scatter-nd-updates-unchecked
  target: tract
  versions: {tract: "<=0.23.9"}
  when: {op: scatter_nd, violation: mismatch}
  status: accepted_invalid
  witnesses: {tract==0.23.9: "scatter_nd/wrong-updates[shapes=[[3,5],[3,5]]]"}
  reason: ScatterND accepts more updates than it has indices for.

- id: tract-empty-border-unchecked
  target: tract
  versions: {tract: "<=0.23.9"}
  when: {op: border_pad, violation: empty_axis}
  status: accepted_invalid
  witnesses: {tract==0.23.9: "border_pad/empty-axis[border=edge]"}
  reason: Pad repeats the edge of an empty axis.
