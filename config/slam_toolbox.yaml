# slam_toolbox, to map a home for a site file. The values are for the bundled robots.
#   ros2 launch slam_toolbox online_async_launch.py slam_params_file:=THIS_FILE use_sim_time:=false
# With `pose: tf` in the robot file's `drivers`, kcare takes its pose from it.
/**/slam_toolbox:
  ros__parameters:
    mode: mapping
    map_frame: map
    odom_frame: odom
    base_frame: base_footprint
    scan_topic: scan
    resolution: 0.05
    max_laser_range: 12.0
    # Rooms are small, and the arm needs the pose within a few centimetres.
    minimum_travel_distance: 0.15
    minimum_travel_heading: 0.2
    minimum_time_interval: 0.25
    map_update_interval: 2.0
    transform_publish_period: 0.05
    do_loop_closing: true
    enable_interactive_mode: false
