# slam_toolbox (Jazzy), for localization:=slam_toolbox. The launch files replace each $name with a
# value from the robot file.
/**/slam_toolbox:
  ros__parameters:
    use_sim_time: $use_sim_time
    mode: mapping
    map_frame: $map_frame
    odom_frame: $odom_frame
    base_frame: $base_frame
    scan_topic: $scan
    # The default is /map, outside the robot's namespace.
    map_name: map
    # A scan waits here for the odometry that follows it.
    scan_queue_size: 5
    resolution: 0.025
    max_laser_range: 12.0
    # Rooms are small, and the arm needs the pose within a few centimetres.
    minimum_travel_distance: 0.15
    minimum_travel_heading: 0.2
    minimum_time_interval: 0.25
    map_update_interval: 2.0
    transform_publish_period: 0.05
    do_loop_closing: true
    enable_interactive_mode: false
