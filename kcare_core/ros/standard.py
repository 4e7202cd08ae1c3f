"""Conversions between kcare's plain data and the standard ROS types: `to_x` and `from_x`."""

import array
import math
from typing import Any

import numpy as np
from builtin_interfaces.msg import Duration, Time
from geometry_msgs import msg as geometry
from nav_msgs import msg as nav
from sensor_msgs import msg as sensor
from std_msgs.msg import Header
from tf2_msgs.msg import TFMessage
from trajectory_msgs.msg import JointTrajectory, JointTrajectoryPoint
from transforms3d.quaternions import mat2quat, quat2mat

from kcare_core.comms import signals as s
from kcare_core.comms.signals import MAP_FRAME, ODOM_FRAME
from kcare_core.config.grid import Grid
from kcare_core.geometry import Array, Pose2D, transform

_PIXELS: dict[str, tuple[type, int, slice]] = {
    "rgb8": (np.uint8, 3, slice(0, 3)),
    "rgba8": (np.uint8, 4, slice(0, 3)),
    "bgr8": (np.uint8, 3, slice(2, None, -1)),
    "bgra8": (np.uint8, 4, slice(2, None, -1)),
    "32FC1": (np.float32, 1, slice(1)),
    "16UC1": (np.uint16, 1, slice(1)),
}
_DOCKED = (
    sensor.BatteryState.POWER_SUPPLY_STATUS_CHARGING,
    sensor.BatteryState.POWER_SUPPLY_STATUS_FULL,
)


def to_time(seconds: float, kind: Any = Time) -> Any:
    whole = math.floor(seconds)
    return kind(sec=whole, nanosec=min(round((seconds - whole) * 1e9), 999_999_999))


def from_time(time: Any) -> float:
    return time.sec + time.nanosec * 1e-9


def to_header(stamp: float, frame: str = "") -> Header:
    return Header(stamp=to_time(stamp), frame_id=frame)


def to_floats(values: Array) -> "array.array[float]":
    return array.array("d", np.asarray(values, float).tobytes())


def to_point(point: Any, kind: Any = geometry.Point) -> Any:
    return kind(x=float(point[0]), y=float(point[1]), z=float(point[2]))


def from_point(point: Any) -> tuple[float, float, float]:
    return point.x, point.y, point.z


def to_pose(pose: Pose2D) -> geometry.Pose:
    turn = geometry.Quaternion(z=math.sin(pose.yaw / 2), w=math.cos(pose.yaw / 2))
    return geometry.Pose(position=to_point((pose.x, pose.y, 0)), orientation=turn)


def from_pose(pose: geometry.Pose) -> Pose2D:
    w, (x, y, z) = pose.orientation.w, from_point(pose.orientation)
    yaw = math.atan2(2 * (w * z + x * y), w * w + x * x - y * y - z * z)
    return Pose2D(pose.position.x, pose.position.y, yaw)


def to_estimate(estimate: s.PoseEstimate) -> geometry.PoseStamped:
    header = to_header(estimate.stamp, MAP_FRAME)
    return geometry.PoseStamped(header=header, pose=to_pose(estimate.pose))


def from_estimate(message: geometry.PoseStamped) -> s.PoseEstimate:
    return s.PoseEstimate(from_time(message.header.stamp), from_pose(message.pose))


def to_guess(guess: s.PoseGuess) -> geometry.PoseWithCovarianceStamped:
    """Convert a pose guess, by default with the covariance that rviz2 gives one."""
    doubts = np.diag([0.25, 0.25, 0, 0, 0, math.radians(15) ** 2]).flatten() * guess.spread**2
    pose = geometry.PoseWithCovariance(pose=to_pose(guess.pose), covariance=doubts)
    return geometry.PoseWithCovarianceStamped(header=to_header(guess.stamp, MAP_FRAME), pose=pose)


def from_guess(message: geometry.PoseWithCovarianceStamped) -> s.PoseGuess:
    return s.PoseGuess(from_time(message.header.stamp), from_pose(message.pose.pose))


def to_charge(charge: s.Charge) -> sensor.BatteryState:
    kind = sensor.BatteryState
    status = _DOCKED[0] if charge.docked else kind.POWER_SUPPLY_STATUS_DISCHARGING
    header = to_header(charge.stamp)
    return kind(header=header, percentage=charge.share, power_supply_status=status, present=True)


def from_charge(state: sensor.BatteryState) -> s.Charge:
    share = state.percentage
    if math.isnan(share) and state.capacity > 0:
        share = state.charge / state.capacity
    return s.Charge(from_time(state.header.stamp), share, state.power_supply_status in _DOCKED)


def to_places(places: s.Places) -> geometry.PoseArray:
    poses = [to_pose(Pose2D(x, y)) for x, y in places.points]
    for pose, height in zip(poses, places.heights.tolist(), strict=False):
        pose.position.z = height
    return geometry.PoseArray(header=to_header(places.stamp, places.frame), poses=poses)


def from_places(message: geometry.PoseArray) -> s.Places:
    points = np.array([from_point(pose.position) for pose in message.poses]).reshape(-1, 3)
    stamp, frame = from_time(message.header.stamp), message.header.frame_id
    return s.Places(stamp, frame, points[:, :2], points[:, 2])


def to_route(route: s.Route) -> nav.Path:
    poses = [to_estimate(s.PoseEstimate(route.stamp, Pose2D(x, y))) for x, y in route.points]
    return nav.Path(header=to_header(route.stamp, MAP_FRAME), poses=poses)


def from_route(message: nav.Path) -> s.Route:
    points = np.array([from_point(each.pose.position)[:2] for each in message.poses])
    return s.Route(from_time(message.header.stamp), points.reshape(-1, 2))


def to_twist(velocity: s.Velocity | s.Odometry) -> geometry.Twist:
    twist = geometry.Twist()
    twist.linear.x, twist.angular.z = float(velocity.linear), float(velocity.angular)
    return twist


def from_twist(twist: geometry.Twist) -> s.Velocity:
    return s.Velocity(0.0, twist.linear.x, twist.angular.z)


def to_stamped_twist(velocity: s.Velocity) -> geometry.TwistStamped:
    return geometry.TwistStamped(header=to_header(velocity.stamp), twist=to_twist(velocity))


def from_stamped_twist(message: geometry.TwistStamped) -> s.Velocity:
    twist = message.twist
    return s.Velocity(from_time(message.header.stamp), twist.linear.x, twist.angular.z)


def to_odometry(odometry: s.Odometry) -> nav.Odometry:
    return nav.Odometry(
        header=to_header(odometry.stamp, ODOM_FRAME),
        child_frame_id=odometry.frame,
        pose=geometry.PoseWithCovariance(pose=to_pose(odometry.pose)),
        twist=geometry.TwistWithCovariance(twist=to_twist(odometry)),
    )


def from_odometry(message: nav.Odometry) -> s.Odometry:
    stamp, twist = from_time(message.header.stamp), message.twist.twist
    pose = from_pose(message.pose.pose)
    return s.Odometry(stamp, message.child_frame_id, pose, twist.linear.x, twist.angular.z)


def to_joint_state(state: s.JointState) -> sensor.JointState:
    return sensor.JointState(
        header=to_header(state.stamp),
        name=list(state.names),
        position=to_floats(state.positions),
        velocity=to_floats(state.velocities),
        effort=to_floats(state.efforts),
    )


def from_joint_state(message: sensor.JointState) -> s.JointState:
    """Convert a joint state. A list that is missing or has the wrong length reads as NaN."""
    count = len(message.name)
    values = (
        np.array(part) if len(part) == count else np.full(count, np.nan)
        for part in (message.position, message.velocity, message.effort)
    )
    return s.JointState(from_time(message.header.stamp), tuple(message.name), *values)


def to_trajectory(trajectory: s.Trajectory) -> JointTrajectory:
    velocities = (
        trajectory.velocities if len(trajectory.velocities) else trajectory.positions[:, :0]
    )
    rows = zip(trajectory.times.tolist(), trajectory.positions, velocities, strict=True)
    points = [
        JointTrajectoryPoint(
            positions=to_floats(q), velocities=to_floats(v), time_from_start=to_time(t, Duration)
        )
        for t, q, v in rows
    ]
    header = to_header(trajectory.stamp)
    return JointTrajectory(header=header, joint_names=list(trajectory.names), points=points)


def from_trajectory(message: JointTrajectory) -> s.Trajectory:
    """Convert a trajectory. Rows of the wrong length are left out, so the monitor refuses it."""
    names, points = tuple(message.joint_names), message.points

    def table(rows: list[Any]) -> Array:
        whole = [row for row in rows if len(row) == len(names)]
        return np.array(whole, float).reshape(len(whole), len(names))

    return s.Trajectory(
        from_time(message.header.stamp),
        names,
        np.array([from_time(point.time_from_start) for point in points]),
        table([point.positions for point in points]),
        table([point.velocities for point in points]),
    )


def to_scan(scan: s.Scan) -> sensor.LaserScan:
    return sensor.LaserScan(
        header=to_header(scan.stamp, scan.frame),
        angle_min=scan.angle_min,
        angle_max=scan.angle_min + scan.angle_increment * (len(scan.ranges) - 1),
        angle_increment=scan.angle_increment,
        range_min=scan.range_min,
        range_max=scan.range_max,
        ranges=array.array("f", scan.ranges.astype(np.float32).tobytes()),
    )


def from_scan(scan: sensor.LaserScan) -> s.Scan:
    layout = (scan.angle_min, scan.angle_increment, scan.range_min, scan.range_max)
    stamp = from_time(scan.header.stamp)
    return s.Scan(stamp, scan.header.frame_id, *layout, np.array(scan.ranges, float))


def to_image(image: s.Image) -> sensor.Image:
    pixels = image.pixels
    return sensor.Image(
        header=to_header(image.stamp, image.frame),
        height=pixels.shape[0],
        width=pixels.shape[1],
        encoding="rgb8" if pixels.ndim == 3 else "32FC1",
        step=pixels[0].nbytes,
        data=array.array("B", pixels.tobytes()),
    )


def from_image(image: sensor.Image) -> s.Image:
    """Convert an image to RGB, or to depth in metres.

    Raises ValueError for an encoding that is not known, or data that does not fit its size.
    """
    if image.encoding not in _PIXELS:
        raise ValueError(f"encoding '{image.encoding}' is not one of {', '.join(_PIXELS)}")
    kind, channels, wanted = _PIXELS[image.encoding]
    rows = np.frombuffer(
        image.data, np.dtype(kind).newbyteorder(">" if image.is_bigendian else "<")
    )
    rows = rows.reshape(image.height, -1)[:, : image.width * channels]
    pixels = rows.reshape(image.height, image.width, channels)[..., wanted]
    if channels == 1:
        metres = pixels[..., 0].astype(np.float32) * (0.001 if kind is np.uint16 else 1)
        pixels = np.where(np.isfinite(metres) & (metres > 0), metres, np.nan)
    return s.Image(from_time(image.header.stamp), image.header.frame_id, pixels)


def to_camera_info(info: s.CameraInfo) -> sensor.CameraInfo:
    pinhole = np.array([[info.fx, 0, info.cx, 0], [0, info.fy, info.cy, 0], [0, 0, 1, 0]], float)
    return sensor.CameraInfo(
        header=to_header(info.stamp, info.frame),
        height=info.height,
        width=info.width,
        distortion_model="plumb_bob",
        d=[0.0] * 5,
        k=pinhole[:, :3].flatten(),
        r=np.eye(3).ravel(),
        p=pinhole.ravel(),
    )


def from_camera_info(info: sensor.CameraInfo) -> s.CameraInfo:
    stamp, pinhole = from_time(info.header.stamp), info.k[[0, 4, 2, 5]].tolist()
    return s.CameraInfo(stamp, info.header.frame_id, info.width, info.height, *pinhole)


def to_cloud(points: Array) -> sensor.PointCloud2:
    float32 = sensor.PointField.FLOAT32
    fields = [
        sensor.PointField(name=axis, offset=4 * index, datatype=float32, count=1)
        for index, axis in enumerate("xyz")
    ]
    return sensor.PointCloud2(
        header=Header(frame_id=MAP_FRAME),
        height=1,
        width=len(points),
        fields=fields,
        point_step=12,
        row_step=12 * len(points),
        data=array.array("B", points.astype(np.float32).tobytes()),
        is_dense=True,
    )


def from_cloud(cloud: sensor.PointCloud2) -> Array:
    """Return the (n, 3) points of a cloud, which must have the layout that `to_cloud` writes."""
    return np.frombuffer(cloud.data, np.float32).reshape(-1, 3)


def to_frames(frames: s.Frames) -> TFMessage:
    def stamped(frame: s.Transform) -> geometry.TransformStamped:
        w, x, y, z = mat2quat(frame.matrix[:3, :3]).tolist()
        motion = geometry.Transform(
            translation=to_point(frame.matrix[:3, 3], geometry.Vector3),
            rotation=geometry.Quaternion(w=w, x=x, y=y, z=z),
        )
        header = to_header(frame.stamp, frame.parent)
        return geometry.TransformStamped(
            header=header, child_frame_id=frame.child, transform=motion
        )

    return TFMessage(transforms=[stamped(frame) for frame in frames.transforms])


def from_frames(message: TFMessage) -> s.Frames:
    def plain(frame: geometry.TransformStamped) -> s.Transform:
        shift, turn = frame.transform.translation, frame.transform.rotation
        matrix = transform(from_point(shift), quat2mat((turn.w, *from_point(turn))))
        stamp = from_time(frame.header.stamp)
        return s.Transform(stamp, frame.header.frame_id, frame.child_frame_id, matrix)

    return s.Frames(tuple(map(plain, message.transforms)))


def to_grid(grid: Grid) -> nav.OccupancyGrid:
    height, width = grid.cells.shape
    info = nav.MapMetaData(
        resolution=grid.resolution, width=width, height=height, origin=to_pose(grid.origin)
    )
    cells = array.array("b", grid.cells.tobytes())
    return nav.OccupancyGrid(header=Header(frame_id=MAP_FRAME), info=info, data=cells)


def from_grid(message: nav.OccupancyGrid) -> Grid:
    info = message.info
    cells = np.array(message.data, np.int8).reshape(info.height, info.width)
    return Grid(cells, info.resolution, from_pose(info.origin))
