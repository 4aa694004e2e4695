# Defects that `opconform explore` found on ONNX Runtime's routes.
- id: tf2onnx-batch-takes-first-output
  target: "*:converter=tf2onnx"
  versions: {tf2onnx: "<=1.17.0"}
  when: {op: split+space_to_batch, branches: true}
  status: mismatch
  returned: {digest: x53e03d9ba6}
  witnesses: {"onnxruntime==1.32.0:from=tensorflow": witnesses_onnx/second-piece-to-batch}
  url: https://www.tensorflow.org/api_docs/python/tf/space_to_batch_nd
  reason: >-
    With a square block, SpaceToBatchND and BatchToSpaceND are given the first output of the node
    before them, whichever output they take. After a Split they move the wrong piece.
