# Nav2 (Jazzy) behind kcare's safety monitor. The launch files replace each $name with a value
# from the robot file. There is no velocity smoother or collision monitor: kcare's does both jobs.
/**:
  ros__parameters:
    use_sim_time: $use_sim_time
    enable_stamped_cmd_vel: $stamped
    # For ever, since drivers may start late.
    initial_transform_timeout: 4000000000.0

/**/bt_navigator:
  ros__parameters:
    global_frame: $map_frame
    robot_base_frame: $base_frame
    odom_topic: $odom
    bt_loop_duration: 50
    default_server_timeout: 1000
    wait_for_service_timeout: 10000
    navigators: [navigate_to_pose]
    navigate_to_pose: {plugin: "nav2_bt_navigator::NavigateToPoseNavigator"}
    error_code_names: [compute_path_error_code, follow_path_error_code]

/**/planner_server:
  ros__parameters:
    planner_plugins: [GridBased]
    GridBased: {plugin: "nav2_navfn_planner::NavfnPlanner", tolerance: 0.1, allow_unknown: false}

/**/controller_server:
  ros__parameters:
    odom_topic: $odom
    controller_frequency: 20.0
    costmap_update_timeout: 1.0
    failure_tolerance: 2.0
    min_x_velocity_threshold: 0.001
    min_theta_velocity_threshold: 0.001
    progress_checker_plugins: [progress]
    # The monitor slows the base to 0.1 m/s near a person, and may hold it while the head looks.
    progress:
      plugin: "nav2_controller::PoseProgressChecker"
      required_movement_radius: 0.1
      required_movement_angle: 0.3
      movement_time_allowance: 8.0
    goal_checker_plugins: [arrival]
    # The arm works from where the base stops.
    arrival:
      plugin: "nav2_controller::SimpleGoalChecker"
      xy_goal_tolerance: 0.05
      yaw_goal_tolerance: 0.08
    controller_plugins: [FollowPath]
    FollowPath:
      plugin: "nav2_regulated_pure_pursuit_controller::RegulatedPurePursuitController"
      desired_linear_vel: $max_speed
      lookahead_dist: 0.4
      min_approach_linear_velocity: 0.05
      approach_velocity_scaling_dist: 0.6
      regulated_linear_scaling_min_speed: 0.15
      max_allowed_time_to_collision_up_to_carrot: 0.5
      transform_tolerance: 0.5
      use_rotate_to_heading: true
      rotate_to_heading_min_angle: 0.5
      rotate_to_heading_angular_vel: 0.5
      max_angular_accel: $max_turn_acceleration

/**/behavior_server:
  ros__parameters:
    local_frame: $odom_frame
    global_frame: $map_frame
    robot_base_frame: $base_frame
    max_rotational_vel: $max_turn_rate
    behavior_plugins: [spin, backup, wait]
    spin: {plugin: "nav2_behaviors::Spin"}
    backup: {plugin: "nav2_behaviors::BackUp"}
    wait: {plugin: "nav2_behaviors::Wait"}

/**/global_costmap/global_costmap:
  ros__parameters:
    global_frame: $map_frame
    robot_base_frame: $base_frame
    robot_radius: $radius
    update_frequency: 1.0
    track_unknown_space: true
    plugins: [site, lidar, inflation]
    site: {plugin: "nav2_costmap_2d::StaticLayer", map_topic: $site_map}
    lidar: &lidar
      plugin: "nav2_costmap_2d::ObstacleLayer"
      observation_sources: scan
      scan: {topic: $scan, data_type: LaserScan, marking: true, clearing: true, max_obstacle_height: 2.0}
    inflation: &inflation
      plugin: "nav2_costmap_2d::InflationLayer"
      inflation_radius: $inflation
      cost_scaling_factor: 3.0

/**/local_costmap/local_costmap:
  ros__parameters:
    global_frame: $odom_frame
    robot_base_frame: $base_frame
    robot_radius: $radius
    update_frequency: 5.0
    rolling_window: true
    width: 3
    height: 3
    resolution: 0.05
    plugins: [lidar, inflation]
    lidar: *lidar
    inflation: *inflation

# With localization:=amcl. The arm needs the pose within a few centimetres, so it updates often.
/**/amcl:
  ros__parameters:
    global_frame_id: $map_frame
    odom_frame_id: $odom_frame
    base_frame_id: $base_frame
    scan_topic: $scan
    map_topic: $map
    alpha1: 0.05
    alpha2: 0.05
    alpha3: 0.05
    alpha4: 0.05
    max_beams: 120
    min_particles: 300
    max_particles: 1000
    sigma_hit: 0.05
    z_hit: 0.9
    z_rand: 0.1
    update_min_d: 0.05
    update_min_a: 0.1
    transform_tolerance: 0.5
