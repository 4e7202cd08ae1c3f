# For ros_gz_bridge. `python -m kcare_sim.gazebo.sensors ROBOT` writes it.
- gz_topic_name: /lidar
  gz_type_name: gz.msgs.LaserScan
  ros_topic_name: scan
  ros_type_name: sensor_msgs/msg/LaserScan
  direction: GZ_TO_ROS
  lazy: true
- gz_topic_name: /head/camera_info
  gz_type_name: gz.msgs.CameraInfo
  ros_topic_name: head_camera/color/camera_info
  ros_type_name: sensor_msgs/msg/CameraInfo
  direction: GZ_TO_ROS
  lazy: true
- gz_topic_name: /head/image
  gz_type_name: gz.msgs.Image
  ros_topic_name: head_camera/color/image_raw
  ros_type_name: sensor_msgs/msg/Image
  direction: GZ_TO_ROS
  lazy: true
- gz_topic_name: /head/depth_image
  gz_type_name: gz.msgs.Image
  ros_topic_name: head_camera/depth/image_raw
  ros_type_name: sensor_msgs/msg/Image
  direction: GZ_TO_ROS
  lazy: true
- gz_topic_name: /head_coarse/depth
  gz_type_name: gz.msgs.Image
  ros_topic_name: head_camera/depth/coarse
  ros_type_name: sensor_msgs/msg/Image
  direction: GZ_TO_ROS
  lazy: true
- gz_topic_name: /wrist/camera_info
  gz_type_name: gz.msgs.CameraInfo
  ros_topic_name: wrist_camera/color/camera_info
  ros_type_name: sensor_msgs/msg/CameraInfo
  direction: GZ_TO_ROS
  lazy: true
- gz_topic_name: /wrist/image
  gz_type_name: gz.msgs.Image
  ros_topic_name: wrist_camera/color/image_raw
  ros_type_name: sensor_msgs/msg/Image
  direction: GZ_TO_ROS
  lazy: true
- gz_topic_name: /wrist/depth_image
  gz_type_name: gz.msgs.Image
  ros_topic_name: wrist_camera/depth/image_raw
  ros_type_name: sensor_msgs/msg/Image
  direction: GZ_TO_ROS
  lazy: true
- gz_topic_name: /wrist_coarse/depth
  gz_type_name: gz.msgs.Image
  ros_topic_name: wrist_camera/depth/coarse
  ros_type_name: sensor_msgs/msg/Image
  direction: GZ_TO_ROS
  lazy: true
