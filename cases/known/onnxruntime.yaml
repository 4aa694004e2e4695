- id: onnxruntime-int8-depth-to-space-rewrite
  target: onnxruntime:optimize=on
  versions: {onnxruntime: ">=1.21.0,<1.28.0"}
  when:
    op: [dequantize+depth_to_space+quantize, dequantize+pixel_shuffle+quantize]
    dtype: int8
  status: error
  stage: compile
  message: '(?s)NOT_IMPLEMENTED.*DepthToSpace.*tensor\(int8\)'
  reason: >-
    The optimiser drops a matching DequantizeLinear and QuantizeLinear around DepthToSpace, which
    has no int8 kernel before 1.28.0.

- id: onnxruntime-crd-space-to-depth-quantised
  target: onnxruntime:from=native,opset=lowest
  versions: {onnxruntime: "==1.32.0"}
  when:
    - {subject: space_to_depth, mode: CRD, chain: true, quantised: true}
    - {subject: pixel_unshuffle, chain: true, quantised: true}
  status: error
  stage: compile
  message: &no-kernel 'Could not find an implementation for (Deq|Q)uantizeLinear\(28\)'
  reason: >-
    SpaceToDepth in CRD order needs opset 28, where no kernel matches QuantizeLinear or
    DequantizeLinear, although theirs are registered for opset 25 and later.

- id: onnxruntime-opset-28-quantised
  target: onnxruntime:from=native,opset=28
  versions: {onnxruntime: "==1.32.0"}
  when: {chain: true, quantised: true}
  status: error
  stage: compile
  message: *no-kernel
  reason: >-
    At opset 28 no kernel matches QuantizeLinear or DequantizeLinear, although theirs are
    registered for opset 25 and later.
