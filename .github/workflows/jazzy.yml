# Builds with colcon on the official ROS binaries, and runs the launch tests.
name: Jazzy

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  colcon:
    runs-on: ubuntu-24.04
    container: ros:jazzy
    timeout-minutes: 40
    defaults:
      run:
        shell: bash
    env:
      PIP_BREAK_SYSTEM_PACKAGES: "1"
    steps:
      - uses: actions/checkout@v4
        with:
          path: src/kcare
      - name: Install the dependencies
        run: |
          apt-get update && apt-get install -y python3-pip
          rosdep update
          rosdep install -y --from-paths src src/kcare/interfaces/kcare_interfaces --ignore-src
          pip install --ignore-installed -r src/kcare/requirements/runtime.in
      - name: Build
        run: |
          source /opt/ros/jazzy/setup.bash
          colcon build --base-paths src src/kcare/interfaces
      - name: Run the launch tests
        run: |
          source install/setup.bash
          cd src/kcare && python3 -m pytest test/launched
