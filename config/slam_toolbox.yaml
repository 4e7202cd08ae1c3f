# slam_toolbox (Jazzy). With localization:=slam_toolbox, the frames and the scan's topic come from
# the robot file instead. To start it yourself:
#   ros2 launch slam_toolbox online_async_launch.py slam_params_file:=THIS_FILE use_sim_time:=false
/**/slam_toolbox:
  ros__parameters:
    mode: mapping
    map_frame: map
    odom_frame: odom
    base_frame: base_footprint
    scan_topic: scan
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
