# CPU seconds on an AMD EPYC, as `kcare bench costs` prints them.
version: 1
seconds:
  render_megapixel: 0.092
  points_megapixel: 0.04
  segment_megapixel: 0.556
  grasp_thing: 0.019
  track_frame: 0.008
  floor_frame: 0.012
  embed_image: 0.185
  embed_text: 0.053
  # One look of the other detectors, which that benchmark leaves out. VisionServe's is assumed.
  local: 1.7
  visionserve: 0.5
  # The localiser's search of a whole map, which it leaves out too.
  search_hectare: 30
