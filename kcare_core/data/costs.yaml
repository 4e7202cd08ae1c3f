# CPU seconds of one thread of an AMD EPYC. `kcare bench costs` measures them.
version: 1
seconds:
  render_megapixel: 0.3
  segment_megapixel: 0.5
  points_megapixel: 0.06
  grasp_thing: 0.03
  track_frame: 0.02
  embed_image: 0.17
  embed_text: 0.06
  # One look of the other detectors. VisionServe's depends on its server, so it is assumed.
  local: 1.7
  visionserve: 0.5
