# MoveIt (Jazzy) for kcare. The URDF and the SRDF are added from the robot file.
# There is no controller manager and no time parameterisation: kcare times each path and sends it
# through its safety monitor. So MoveIt says at its start that no paths can be executed.
planning_pipelines:
  pipeline_names: [ompl]

plan_request_params:
  planning_pipeline: ompl
  planner_id: RRTConnect
  planning_attempts: 1
  max_velocity_scaling_factor: 1.0
  max_acceleration_scaling_factor: 1.0
  # The node sends no heartbeat while it plans, and is taken for frozen after 3 s.
  planning_time: 1.5

ompl:
  planning_plugins: [ompl_interface/OMPLPlanner]
  request_adapters:
    - default_planning_request_adapters/CheckStartStateBounds
    - default_planning_request_adapters/CheckStartStateCollision
  response_adapters:
    - default_planning_response_adapters/ValidateSolution
  planner_configs:
    RRTConnect: {type: "geometric::RRTConnect", range: 0.6}
  arm:
    planner_configs: [RRTConnect]
    longest_valid_segment_fraction: 0.001
    enforce_joint_model_state_space: true
