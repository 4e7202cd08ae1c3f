# colcon does not look below a package it has found, so name the interface package too.
# This file applies only when colcon runs from this folder.
build:
  base-paths: [., interfaces]
list:
  base-paths: [., interfaces]
test:
  base-paths: [., interfaces]
